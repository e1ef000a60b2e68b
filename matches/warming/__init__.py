"""Building homes before anyone asks for them. `runs` decides when, and `steps` what."""
