"""A home game's league, as it is stored."""
