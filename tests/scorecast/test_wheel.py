"""The wheel, installed in an environment that has only the pinned dependencies."""

import os
import re
import subprocess
import sys
import venv
from importlib.metadata import distributions
from pathlib import Path

import httpx
import pytest

from tests.support.processes import server
from tests.support.stack import ROOT, Stack, site_environment

PROJECT_CELERY = """
import os
from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "blank.settings")
app = Celery("blank", broker=os.environ["BROKER"])
"""
PROJECT_FUNCTION = """
import os
import cachelayer

@cachelayer.cached("loader", fresh_for=600)
def loader() -> int:
    return os.getpid()
"""
PROJECT_SCRIPT = """
import os, time
from blank.slow import loader

assert loader() == loader() == os.getpid()
loader.expire()
for _ in range(2000):
    if (pid := loader()) != os.getpid():
        break
    time.sleep(0.01)
print("loaded by", pid)
"""


def run(*argv, **options):
    done = subprocess.run(argv, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def pinned_packages():
    """Find what requirements.txt installed, so that a test tool cannot hide a missing pin."""
    pins = re.findall(r"^([\w.-]+)==", (ROOT / "requirements.txt").read_text(), re.MULTILINE)
    return {
        Path(found.locate_file(file.parts[0]))
        for pin in pins
        for found in distributions(name=pin)
        for file in found.files
        if file.parts[0] not in ("..", "__pycache__")
    }


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=ROOT)
    venv.create(folder / "env", symlinks=True)
    python = folder / "env" / "bin" / "python"
    install = ("install", "--no-deps", "--no-index", "--no-compile", *folder.glob("*.whl"))
    run(sys.executable, "-m", "pip", "--python", python, *install)
    [packages] = folder.glob("env/lib/*/site-packages")
    for path in pinned_packages():
        (packages / path.name).symlink_to(path)
    return python.parent


def test_the_installed_command_runs_the_site_from_a_per_user_folder(programs, tmp_path):
    outside = {"SCORECAST_DATA_DIR": "", "XDG_DATA_HOME": str(tmp_path), "PYTHONPATH": ""}
    stack = Stack(outside, program=[programs / "scorecast"])
    stack.create_admin("admin", "before the first up")
    sheet, saved = tmp_path / "fixtures.csv", tmp_path / "season.xlsx"
    sheet.write_text("Date,Home,Away\n14 March 2031,Otters,Herons\n")
    stack.manage("addleague", "sunday", "--provider", "local", "--source", "soccer")
    stack.manage("import_fixtures", "sunday", sheet)
    stack.manage("export_fixtures", "sunday", saved)
    with stack, httpx.Client(base_url=stack.url, timeout=30) as client:
        page = client.get("/")
        assets = set(re.findall(r'"(/static/[^"]+)"', page.text))
        console = re.findall(r'"(/static/[^"]+)"', client.get("/site/scorer/sw.js").text)
        assert any(asset.endswith("/outbox.js") for asset in console)
        assets |= {*console, "/site/scorer/"}
        assert page.status_code == 200
        assert {Path(asset).suffix for asset in assets} >= {".css", ".js"}
        assert {client.get(asset).status_code for asset in assets} == {200}
        assert "createsuperuser" not in stack.log
        assert "Traceback" not in stack.log
    assert (tmp_path / "scorecast" / "db.sqlite3").stat().st_size > 0


def test_a_blank_project_has_a_function_refreshed_by_its_own_worker(
    programs, tmp_path, redis, settings
):
    python, package = programs / "python", tmp_path / "blank"
    variables = {
        "REDIS_URL": settings.REDIS_URL,
        "BROKER": settings.CELERY_BROKER_URL,
        "PYTHONPATH": "",
    }
    options = {"cwd": tmp_path, "env": site_environment(os.devnull, variables)}
    run(python, "-m", "django", "startproject", "blank", ".", **options)
    with (package / "settings.py").open("a") as file:
        file.write("INSTALLED_APPS += ['cachelayer']\n")
        file.write("CACHELAYER = {'worker_grace': 8}  # so that a busy machine passes too\n")
    (package / "__init__.py").write_text("from .celery import app\n")
    (package / "celery.py").write_text(PROJECT_CELERY)
    (package / "slow.py").write_text(PROJECT_FUNCTION)

    log = tmp_path / "worker.log"
    argv = [
        python,
        *["-m", "celery", "-A", "blank", "worker", "-P", "solo", "--without-mingle", "-l", "info"],
    ]
    with server(argv, log=log, ready=lambda: " ready." in log.read_text(), **options) as worker:
        output = run(python, "manage.py", "shell", "-c", PROJECT_SCRIPT, **options)
    assert f"loaded by {worker.pid}\n" in output
