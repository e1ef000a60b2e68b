"""The command-line options that `up` and `web` share."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable


def add_web_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--host", default="127.0.0.1", help="Address to listen on; 0.0.0.0 for the whole network."
    )
    parser.add_argument(
        "--port", type=_between(0, 65535), default=8000, help="Default 8000; 0 takes a free one."
    )
    parser.add_argument(
        "--workers", type=_between(1, 64), default=1, help="Web processes; one a core at most."
    )


def _between(low: int, high: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (text.isdecimal() and low <= int(text) <= high):
            raise ArgumentTypeError(f"must be a number from {low} to {high}")
        return int(text)

    return number
