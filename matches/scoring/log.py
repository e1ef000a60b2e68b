"""Reading a match's log, and adding to it. Nothing else writes a score."""

import hashlib
import secrets
from collections import Counter
from collections.abc import Sequence
from datetime import datetime

import msgspec
from django.db import transaction
from django.utils import timezone

from . import describing, names, rules
from .models import Action, Credit, Fixture, Link, Outcome
from .rules import Format, Refused, Scorebook, actions
from .rules.actions import AnyAction, Entry

LONGEST = 5000  # entries; a fifty-over match has about 750
SETTLED = ("final", "cancelled")


class Overtaken(Exception):
    """Someone else has added to the log since it was read."""


class Log:
    def __init__(self, fixture: Fixture) -> None:
        """Read the log as it was when the fixture was, so that the two agree."""
        self.fixture = fixture
        self.entries = _read(fixture) if fixture.sequence else []
        self._sport, self._teams = fixture.season.competition.sport, describing.teams(fixture)
        self._book: Scorebook | None = None

    @property
    def book(self) -> Scorebook:
        self._book = self._book or rules.fold(self._sport, self._teams, self.entries)
        return self._book

    def has(self, id: str, action: AnyAction) -> bool:
        """Say whether this tap has already arrived."""
        entry = next((entry for entry in self.entries if entry.id == id), None)
        if entry and entry.action != Format.of(entry.action).fill(action):
            raise Refused(f"Another action already has the id {id}.")
        return entry is not None

    def append(
        self, action: AnyAction, id: str = "", at: datetime | None = None, link: Link | None = None
    ) -> None:
        """Raise `Refused` or `Overtaken`, and change nothing, or else store it."""
        if len(self.entries) >= LONGEST:
            raise Refused(f"A match has at most {LONGEST} entries.")
        entry = Entry(
            sequence=len(self.entries) + 1,
            id=id or secrets.token_hex(8),
            at=at or timezone.now(),
            action=self.fixture.season.format.fill(action),
        )
        # Folded first, so that the database's write lock is held for the writes alone.
        book = rules.admit(self._sport, self._teams, self.entries, entry)
        _store(self.fixture, entry, book, link)
        self.entries.append(entry)
        self._book = book

    def rule(self, ruling: rules.Ruling | None) -> None:
        """Put one result, postponement or walkover in the place of any other."""
        for entry in reversed(rules.standing(self.entries)):
            stopped_play = self.book.began and isinstance(entry.action, actions.Abandon)
            if stopped_play and isinstance(ruling, actions.Result):
                break  # or the match would be in play again, and could take no result
            if self.book.ruling and isinstance(entry.action, rules.Ruling):
                self.append(actions.Undo(target=entry.id))
        if ruling:
            self.append(ruling)

    def restate(self) -> None:
        """Store the score again, since its words may name a team that has been renamed."""
        unchanged = Fixture.objects.filter(pk=self.fixture.pk, sequence=len(self.entries))
        unchanged.update(score=msgspec.to_builtins(self.book.score()))


def _read(fixture: Fixture) -> list[Entry]:
    rows = Action.objects.filter(fixture=fixture, sequence__lte=fixture.sequence)
    entries = [
        {"sequence": sequence, "id": id, "at": at, "action": {"kind": kind, **payload}}
        for sequence, id, at, kind, payload in rows.values_list(
            "sequence", "client_id", "at", "kind", "payload"
        )
    ]
    return msgspec.convert(entries, list[Entry])


def _store(fixture: Fixture, entry: Entry, book: Scorebook, link: Link | None) -> None:
    fixture.began = book.began
    latest = {
        "sequence": entry.sequence,
        "status": book.status,
        "began": book.began,
        "score": msgspec.to_builtins(book.score()),
        "clock": msgspec.to_builtins(book.clock()),
        "day": fixture.filed_under(),
    }
    payload = msgspec.to_builtins(entry.action)
    with transaction.atomic():
        # Of two writers who read the same log, one finds the sequence number gone.
        if not Fixture.objects.filter(pk=fixture.pk, sequence=entry.sequence - 1).update(**latest):
            raise Overtaken
        Action.objects.create(
            fixture=fixture,
            sequence=entry.sequence,
            client_id=entry.id,
            kind=payload.pop("kind"),
            payload=payload,
            at=entry.at,
            link=link,
        )
        if fixture.status in SETTLED:
            fixture.outcomes.all().delete()
            fixture.credits.all().delete()
        Outcome.objects.bulk_create(
            Outcome(fixture=fixture, side=side, **outcome._asdict())
            for side, outcome in book.outcomes().items()
        )
        Credit.objects.bulk_create(_credits(fixture, book.credits()))
    for name, value in latest.items():
        setattr(fixture, name, value)


def _credits(fixture: Fixture, credits: Sequence[rules.Credit]) -> list[Credit]:
    totals: Counter[tuple[str, str, str]] = Counter()
    for side, player, title, amount in credits:
        totals[side, player, title] += amount
    return [
        Credit(
            fixture=fixture,
            side=side,
            player=player,
            # Hashed, so that no database's collation has a say in who is who.
            person=hashlib.sha256(names.key(player).encode()).hexdigest()[:32],
            title=title,
            amount=amount,
        )
        for (side, player, title), amount in totals.items()
    ]
