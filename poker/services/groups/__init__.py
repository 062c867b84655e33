"""Named groups of players, and the tables and tournaments that are kept for them."""
