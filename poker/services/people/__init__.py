"""Pictures of players, and their private notes on each other."""
