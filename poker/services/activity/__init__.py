"""Reports: who played how much, and what the house took. All of it is for `read_long`."""
