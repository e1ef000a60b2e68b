"""A match's plays in pages, its win probability and its preview."""
