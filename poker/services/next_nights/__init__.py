"""The date of a home game's next night, and who is coming."""
