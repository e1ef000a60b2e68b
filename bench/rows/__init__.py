"""A module for each row of the table, with a `measure(quick)` that yields its lines."""
