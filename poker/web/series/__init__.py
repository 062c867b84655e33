"""Series of tournaments, and the fields of whatever comes round again."""
