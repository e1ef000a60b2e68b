"""Web Push: alerts in a fan's browser, with no account."""
