"""Pictures of players, and the card that a seat opens."""
