from .access import Cache, LoginAttempt
from .league import League, Notice
from .site import Site
from .warming import Run, Step, Zone

__all__ = ["Cache", "League", "LoginAttempt", "Notice", "Run", "Site", "Step", "Zone"]
