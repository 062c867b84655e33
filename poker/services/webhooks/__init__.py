"""Posting the site's news to other programs, and to chat channels."""
