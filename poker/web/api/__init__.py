"""The API at /api/v1, its reference page, and its tokens in the console."""
