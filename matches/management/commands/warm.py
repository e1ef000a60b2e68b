"""Runs one warm-up in this process."""

import time
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from cachelayer import Unavailable, metrics
from matches.models import Run
from matches.warming import runs

LONGEST_WAIT = 300  # seconds to wait for a warm-up that is already running


class Command(BaseCommand):
    help = "Build every enabled league's home in every zone that is kept warm, one at a time."

    def handle(self, *args: Any, **options: Any) -> None:
        run = Run(trigger=Run.Trigger.COMMAND)
        try:
            self._take_turn(run, quiet=not options["verbosity"])
        except Unavailable as error:
            raise CommandError(f"{error}. Is the site running?") from None
        except KeyboardInterrupt:
            raise CommandError("Interrupted.", returncode=130) from None
        metrics.flush()
        run.refresh_from_db()
        report = (
            f"Warmed {run.done - run.problems} of {run.planned} in {run.seconds:.1f} s. "
            f"Provider calls: {run.calls}."
        )
        if run.status != "succeeded":
            raise CommandError(report)
        self.stdout.write(report)

    def _take_turn(self, run: Run, quiet: bool) -> None:
        for waited in range(LONGEST_WAIT):
            with runs.turn() as mine:
                if mine:
                    self._perform(run, quiet)
                    return
            if not waited:
                self.stderr.write("Waiting for the warm-up that is running.", self.style.WARNING)
            time.sleep(1)
        raise CommandError(f"Another warm-up was still running after {LONGEST_WAIT} s.")

    def _perform(self, run: Run, quiet: bool) -> None:
        with tqdm(unit="page", disable=quiet) as bar:
            for step in runs.perform(run):
                bar.total = run.planned
                bar.update()
                if step.detail:
                    with tqdm.external_write_mode():
                        self.stderr.write(f"{step}: {step.detail}")
