"""Groups of players."""
