"""Bringing a club's members in."""
