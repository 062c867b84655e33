"""Reminders of scheduled tournaments: asking, giving, and calendar files."""
