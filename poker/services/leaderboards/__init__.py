"""The house's leaderboards: what each counts, its points, and who stays off them."""
