"""Finished cricket matches in the operator's own database, imported from Cricsheet files."""
