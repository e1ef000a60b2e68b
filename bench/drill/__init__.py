"""Fault drills: a real site under steady load, with one part broken. See docs/drills.md."""
