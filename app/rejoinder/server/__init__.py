"""One process's parts, wired together. No other package constructs them."""
