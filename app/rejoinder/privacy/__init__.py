"""Erasing people, expiring visitors' conversations, and exporting."""
