"""Final-table deals: sharing the prizes that are still open."""
