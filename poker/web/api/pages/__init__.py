"""The site's own pages about the API."""
