"""An ordinary app, which `blank.py` copies into a new project. `scenarios.py` is its tests."""
