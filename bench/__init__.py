"""Benchmarks and fault drills. They run on loopback and are not part of the package."""
