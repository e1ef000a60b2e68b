"""Keys. Arguments are escaped, so outside text can neither collide with nor imitate another key."""

import re
from hashlib import blake2b
from urllib.parse import quote

import msgspec

LONGEST = 200
_is_plain = re.compile(r"[\w./-]*", re.ASCII).fullmatch


def part(value: object) -> str:
    if type(value) is not str:
        value = msgspec.to_builtins(value, order="deterministic")
    if isinstance(value, str):
        return value if _is_plain(value) else quote(value)
    return "=" + quote(msgspec.json.encode(value))  # so that 1 is not "1", nor None "null"


def build(name: str, template: str, arguments: dict[str, object]) -> str:
    key = template.format_map({field: part(value) for field, value in arguments.items()})
    if len(key) > LONGEST:
        return f"{name}:#{blake2b(key.encode(), digest_size=20).hexdigest()}"
    return key
