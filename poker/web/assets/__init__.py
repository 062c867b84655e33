"""Static files: joined, named by their content, and compressed."""
