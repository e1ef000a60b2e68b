"""Run the drills, each in a process of its own. The table goes to standard output."""

import argparse
import gc
import multiprocessing
import resource
import signal
import sys
import time
import traceback
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import partial

from .faults import ALONE, DRILLS
from .pace import FULL, SHORT, Pace
from .report import Outcome, table
from .trial import Miss, Trial


def main() -> int:
    options = _options()
    pace = SHORT if options.short else FULL
    names = [name for name in DRILLS if name.startswith(tuple(options.names or [""]))]
    alone = [name for name in names if pace.timed and name in ALONE]
    together = [name for name in names if name not in alone]
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    _unwind_on_sigterm()

    started, outcomes = time.monotonic(), {}
    for batch, lanes in ((together, options.lanes or pace.lanes), (alone, 1)):
        for outcome in _run_all(batch, pace, lanes):
            outcomes[outcome.name] = outcome
            print(outcome.explanation() if outcome.misses else outcome.row(), file=sys.stderr)
    missed = sum(bool(outcome.misses) for outcome in outcomes.values())
    took = time.monotonic() - started
    print(f"{len(names) - missed} of {len(names)} held, in {took:.0f} s.\n", file=sys.stderr)
    print(table([outcomes[name] for name in names]))
    return 1 if missed else 0


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("./run drill", epilog=f"Drills: {', '.join(DRILLS)}.")
    parser.add_argument("names", nargs="*", metavar="NAME", help="a drill, or the start of several")
    parser.add_argument("--short", action="store_true", help="shorter lifetimes, no time limits")
    parser.add_argument("--lanes", type=int, choices=range(1, 9), help="how many run side by side")
    options = parser.parse_args()
    for given in options.names:
        if not any(name.startswith(given) for name in DRILLS):
            parser.error(f"no drill is called {given}; --help lists them")
    return options


def _run_all(names: Sequence[str], pace: Pace, lanes: int) -> Iterator[Outcome]:
    with multiprocessing.get_context("fork").Pool(lanes, _prepare, maxtasksperchild=1) as pool:
        yield from pool.imap_unordered(partial(_run, pace=pace), names)
        # Leaving the block signals each lane, and one that has only just started can miss that.
        pool.close()
        pool.join()


def _prepare() -> None:
    # Ctrl-C is the parent's to act on. It ends each lane once, so no clean-up is interrupted.
    signal.signal(signal.SIGINT, lambda *_: None)
    # With 10,000 viewers in one process, the default has it collecting most of the time. Its
    # handshakes then time out, and the drill measures its own client.
    gc.set_threshold(100_000)


def _unwind_on_sigterm() -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))


def _run(name: str, pace: Pace) -> Outcome:
    with ExitStack() as running:
        trial, figures = Trial(pace, running), None
        try:
            DRILLS[name](trial)
            figures = trial.conclude()
        except Miss as miss:
            trial.misses.append(str(miss))
        except Exception:
            trial.misses.append(f"the drill runs to its end\n{traceback.format_exc()}")
        log = trial.site.logs() if hasattr(trial, "site") else ""
        return Outcome(name, figures, trial.misses, trial.notes, log)


if __name__ == "__main__":
    sys.exit(main())
