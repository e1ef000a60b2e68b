"""Arguments that do not travel as themselves: a model instance, and the object of a method."""

from typing import Any

import msgspec
from django.apps import apps
from django.db.models import Model, QuerySet

from ..codec import classes, described


class StandIn:
    """Takes an argument's place in a key, and gets it back for a refresh."""

    def __init__(
        self, kind: str, identity: Any, database: str | None, original: Any = None
    ) -> None:
        self.kind = kind  # a model's label, or the name of any other class
        self.identity = identity  # a primary key, an object's attributes, or None for a class
        self.database, self.original = database, original

    @classmethod
    def for_model(cls, instance: Model) -> "StandIn":
        if instance.pk is None:
            raise TypeError(f"an unsaved {instance._meta.object_name} has no primary key")
        return cls(instance._meta.label, instance.pk, instance._state.db, instance)

    @classmethod
    def for_receiver(cls, receiver: Any) -> "StandIn":
        if isinstance(receiver, type):
            return cls(classes.name(receiver), None, None, receiver)
        attributes = {name: getattr(receiver, name) for name in _attribute_names(receiver)}
        snapshot = described.decode(described.encode(attributes))
        return cls(classes.name(type(receiver)), snapshot, None, receiver)

    def pack(self) -> msgspec.msgpack.Ext:
        return msgspec.msgpack.Ext(2, described.encode([self.kind, self.identity, self.database]))

    @classmethod
    def unpack(cls, packed: msgspec.msgpack.Ext) -> "StandIn":
        return cls(*described.decode(packed.data))

    def restore(self, method: str) -> Any:
        """The first load gets the caller's object. A refresh reads a model's row again."""
        if self.original is not None:
            return self.original
        if ":" not in self.kind:
            return QuerySet(apps.get_model(self.kind), using=self.database).get(pk=self.identity)
        kind = classes.find(self.kind)
        if not any(method.startswith(f"{classes.name(base)}.") for base in kind.__mro__):
            raise TypeError(f"{method} is no method of {self.kind}")
        if self.identity is None:
            return kind
        if issubclass(kind, msgspec.Struct):
            return kind(**self.identity)
        receiver = object.__new__(kind)
        for name, value in self.identity.items():
            object.__setattr__(receiver, name, value)
        return receiver


def _attribute_names(receiver: Any) -> list[str]:
    slots = [name for base in type(receiver).__mro__ for name in vars(base).get("__slots__", ())]
    names = {*slots, *getattr(receiver, "__dict__", ())} - {"__dict__", "__weakref__"}
    return sorted(name for name in names if hasattr(receiver, name))
