"""RFC 7386 merge patches. A null deletes a key, which is why no state may hold one."""

from typing import Any

State = dict[str, Any]


def diff(old: State, new: State) -> State:
    patch: State = dict.fromkeys(old.keys() - new.keys())
    for key, value in new.items():
        before = old.get(key)
        if isinstance(value, dict) and isinstance(before, dict):
            if inner := diff(before, value):
                patch[key] = inner
        elif value != before or type(value) is not type(before):  # to Python, True is 1
            patch[key] = value
    return patch
