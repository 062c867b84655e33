"""A home game's league: who is who, points, and standings."""
