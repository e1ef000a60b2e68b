"""The hardware and the versions that a run's figures belong to."""

import os
import platform
import re
import subprocess
from importlib.metadata import version
from pathlib import Path

from tests.support.processes import find_program

PACKAGES = (
    *("Django", "djangorestframework", "uvicorn", "gunicorn", "channels", "channels-redis"),
    *("dogpile.cache", "django-cacheback", "django-cacheops", "cashews"),
)
PROGRAMS = {
    "redis-server": "-v",
    "valkey-server": "-v",
    "varnishd": "-V",
    "nginx": "-v",
    "wrk": "-v",
}


def describe() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    versions = [f"Python {platform.python_version()}"]
    versions += [f"{name} {version(name)}" for name in PACKAGES]
    versions += [f"{name} {_version(name)}" for name in PROGRAMS if find_program(name)]
    return (
        f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, {memory:.0f} GB, "
        f"Linux {platform.release().partition('-')[0]}. {', '.join(versions)}."
    )


def _version(name: str) -> str:
    done = subprocess.run([find_program(name), PROGRAMS[name]], capture_output=True, text=True)
    found = re.search(r"\d+\.\d+\.\d+", done.stdout + done.stderr)
    return found[0] if found else "of unknown version"
