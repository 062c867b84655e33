"""Reminders of scheduled tournaments, and their calendar files."""
