"""A home game's league: its standings, nights, names and seasons, and importing ledgers."""
