"""Turning a file into sections, and sections into passages."""
