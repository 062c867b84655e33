"""What a club adds to a site."""
