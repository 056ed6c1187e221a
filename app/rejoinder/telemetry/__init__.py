"""Metrics and spans. Neither holds anything that a person or a model wrote."""
