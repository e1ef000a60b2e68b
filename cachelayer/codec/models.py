"""Model instances and querysets, with all that had been fetched for them."""

from typing import Any

import msgspec
from django.apps import apps
from django.db.models import Case, Model, QuerySet, When
from django.db.models.fields.files import FieldFile
from django.db.models.sql import Query

PARENT = "parent"  # stands for the instance that holds this one, which points back at it


class Row(msgspec.Struct):
    label: str
    database: str | None
    adding: bool
    attributes: dict[str, Any]  # fields that were not deferred, and annotations
    related: dict[str, Any]  # from `select_related`, or from having been used
    prefetched: dict[str, list[Any]]


def take_apart(instance: Model, holders: tuple[Model, ...] = ()) -> Row:
    def part(value: Any) -> Any:
        if isinstance(value, FieldFile):
            return value.name
        if type(value) is list:  # as from `Prefetch(to_attr=...)`
            return [part(item) for item in value]
        if holders and value is holders[-1]:
            return PARENT
        return take_apart(value, (*holders, instance)) if isinstance(value, Model) else value

    fields = {field.attname for field in instance._meta.fields}
    attributes = {k: v for k, v in vars(instance).items() if k in fields or k[0] != "_"}
    # A link to any holder but the nearest is left out, and is fetched again if it is used.
    further = {id(holder) for holder in (*holders[:-1], instance)}
    related = {k: v for k, v in instance._state.fields_cache.items() if id(v) not in further}
    prefetched = getattr(instance, "_prefetched_objects_cache", {})
    return Row(
        label=instance._meta.label,
        database=instance._state.db,
        adding=instance._state.adding,
        attributes={name: part(value) for name, value in attributes.items()},
        related={name: part(value) for name, value in related.items()},
        prefetched={name: part(list(rows)) for name, rows in prefetched.items()},
    )


def put_together(row: Row) -> Model:
    model = apps.get_model(row.label)
    names = [field.attname for field in model._meta.concrete_fields]
    names = [name for name in names if name in row.attributes]
    instance: Any = model.from_db(row.database, names, [row.attributes[name] for name in names])
    vars(instance).update(row.attributes)
    instance._state.adding, instance._state.fields_cache = row.adding, row.related
    prefetched = {name: _prefetched(instance, name, rows) for name, rows in row.prefetched.items()}
    if prefetched:
        instance._prefetched_objects_cache = prefetched
    for held in (*row.attributes.values(), *row.related.values(), *row.prefetched.values()):
        for child in held if type(held) is list else [held]:
            if isinstance(child, Model):
                links = child._state.fields_cache
                links.update({name: instance for name, link in links.items() if link == PARENT})
    return instance  # type: ignore[no-any-return]


def _prefetched(instance: Any, name: str, rows: list[Model]) -> QuerySet[Any]:
    if not hasattr(type(instance), name):  # the far side of a many-to-many goes by its query name
        name = instance._meta.get_field(name).get_accessor_name()
    queryset: Any = getattr(instance, name).get_queryset()
    queryset._result_cache, queryset._prefetch_done = rows, True
    return queryset  # type: ignore[no-any-return]


class Rows(QuerySet[Any]):
    """A queryset that has been evaluated. To refine it is to query the same rows, in order."""

    _unqueried: list[Any] | None = None  # its rows, until a query for them is needed

    @classmethod
    def holding(cls, label: str, database: str, rows: list[Any]) -> "Rows":
        queryset = cls(apps.get_model(label), using=database)
        queryset._result_cache = queryset._unqueried = rows
        return queryset

    @property
    def ordered(self) -> bool:
        return self._unqueried is not None or super().ordered

    @property
    def query(self) -> Query:
        if (rows := self._unqueried) is not None:
            if not all(isinstance(row, Model) for row in rows):
                raise TypeError("Cached values() cannot be refined; do that before caching them")
            order = Case(*(When(pk=row.pk, then=at) for at, row in enumerate(rows)), default=0)
            same = QuerySet[Any](self.model).filter(pk__in=[row.pk for row in rows])
            self.query = same.order_by(order).query
        return super().query

    @query.setter
    def query(self, query: Query) -> None:
        self._query, self._unqueried = query, None
