"""Starts the site's processes and keeps them running."""
