"""What each release promised, kept in releases/. `make freeze` records the present version."""
