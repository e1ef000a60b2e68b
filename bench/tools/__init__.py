"""Load, sockets and live games, for the benchmarks and the drills."""
