"""The write API, the console that uses it, and crests."""
