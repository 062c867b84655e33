"""Reports, in the console."""
