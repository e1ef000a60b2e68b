"""Webhooks: at least once, and in order for each address."""
