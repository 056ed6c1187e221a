"""A process's indexes of words and vectors, and the ranking of what they find."""
