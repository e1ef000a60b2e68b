"""Every write to an entry, a mark or a lease is one of these scripts, and so is atomic."""

from importlib.resources import files


def _script(name: str) -> str:
    return "".join(files(__name__).joinpath(f"{each}.lua").read_text() for each in ("shared", name))


CLAIM, COMMIT, EXTEND, MOVE = map(_script, ("claim", "commit", "extend", "move"))
