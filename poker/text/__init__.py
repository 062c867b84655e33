"""Text as a code and its values, the English for each code, and the other languages."""
