"""The club's logo, colour, welcome, links and news."""
