"""The house's leaderboards, and staff's pages for them."""
