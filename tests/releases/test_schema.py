"""Each release's OpenAPI schema is a subset of today's."""

import json
from functools import reduce
from operator import getitem

import pytest

from .recorded import RELEASES, schema
from .subset import breaks

FIRST = next(release for release in RELEASES if release.name == "113bee3")
GONE = object()
HOME = ("paths", "/api/v1/leagues/{league}/home/", "get")
TYPES = ("components", "schemas")
SIDE = (*TYPES, "Side", "properties")
BODY = {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/Figures"}}}}


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_released_schema_is_a_subset_of_todays(release, client, db, redis):
    assert breaks(schema(release), json.loads(client.get("/api/v1/schema/").content)) == []


def edited(*edits):
    """Give the first release's schema with values replaced, removed or passed to a function."""
    copy = schema(FIRST)
    for (*path, key), value in edits:
        parent = reduce(getitem, path, copy)
        if value is GONE:
            del parent[key]
        else:
            parent[key] = value(parent[key]) if callable(value) else value
    return copy


def parameter(**facts):
    return lambda old: [*old, {"name": "new", "in": "query", **facts}]


@pytest.mark.parametrize(
    ("path", "value", "complaint"),
    [
        (HOME[:2], GONE, "home/ is gone"),
        (HOME, GONE, "get is gone"),
        ((*HOME, "parameters", 0), GONE, "date in query is gone"),
        ((*HOME, "responses", "503"), GONE, "503 is gone"),
        ((*TYPES, "Side"), GONE, "Side is gone"),
        ((*SIDE, "note"), GONE, "note is gone"),
        ((*TYPES, "Leaders", "properties", "title"), GONE, "title is gone"),
        ((*TYPES, "Leaders", "properties", "title", "type"), "integer", "type has changed"),
        ((*SIDE, "winner", "default"), True, "default has changed"),
        ((*TYPES, "Side", "required"), [], "has lost score"),
        ((*TYPES, "Volatile", "properties", "status", "enum"), ["live"], "has lost final"),
        ((*TYPES, "Standing", "properties", "nrr", "anyOf", 0), {"type": "string"}, "has changed"),
        ((*HOME, "parameters"), parameter(required=True), "demands new in query"),
        ((*HOME, "parameters", 0, "required"), True, "demands date in query"),
        ((*HOME, "parameters", 0, "schema", "maxLength"), 8, "maxLength"),
        ((*HOME, "requestBody"), {"required": True, **BODY}, "demands body"),
        ((*HOME, "security"), [{"token": []}], "demands credentials"),
    ],
)
def test_a_break_is_found(path, value, complaint):
    assert any(complaint in each for each in breaks(edited(), edited((path, value))))


def test_a_field_that_a_request_must_now_have_is_found():
    body = (*HOME, "requestBody"), BODY
    [found] = breaks(
        edited(body), edited(body, ((*TYPES, "Figures", "required"), ["name", "line"]))
    )
    assert found.endswith("line")


def test_additions_and_new_words_are_no_break():
    grown = edited(
        (("paths", "/new/"), {"get": {}}),
        ((*HOME, "summary"), "Reworded"),
        ((*HOME, "parameters"), parameter(schema={"maxLength": 8})),
        ((*SIDE, "points"), {"type": "integer"}),
        ((*TYPES, "Side", "required"), ["points", "score"]),
        ((*TYPES, "Volatile", "properties", "status", "enum"), lambda old: ["new", *old]),
    )
    assert breaks(edited(), grown) == []
