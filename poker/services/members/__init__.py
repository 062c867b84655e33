"""Accounts that staff make for a club's members, one at a time or from a file."""
