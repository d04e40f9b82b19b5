"""Queries that are compiled once. For a short one, the ORM takes far longer to build the SQL than to run it.

Only for what every call, arrival or open page asks. `tests/games/test_compiled.py` holds each to the ORM.
"""

from collections.abc import Callable, Mapping, Sequence
from contextvars import ContextVar
from datetime import timedelta
from functools import cache, cached_property, partial
from inspect import signature
from typing import Any, ClassVar, Generic, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import DateTimeField, Expression, IntegerField, Model, QuerySet
from django.db.models.query import ModelIterable, ValuesListIterable, get_related_populators  # type: ignore[attr-defined]
from django.db.models.sql import UpdateQuery
from django.utils import timezone

P = ParamSpec("P")
Row = TypeVar("Row")

_compiling = ContextVar("compiling", default=False)


class Ago(Expression):
    """So long before the query is run, whether or not it is compiled."""

    def __init__(self, span: timedelta = timedelta()) -> None:
        super().__init__(DateTimeField())
        self._span = span

    def value(self, _arguments: Sequence[object] = ()) -> object:
        return connections[DEFAULT_DB_ALIAS].ops.adapt_datetimefield_value(timezone.now() - self._span)

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return "%s", [self if _compiling.get() else self.value()]


class _Argument(Expression):
    """Stands for a value while the SQL is built, and marks its place among the statement's parameters."""

    def __init__(self, position: int) -> None:
        super().__init__(IntegerField())
        self._position = position

    def value(self, arguments: Sequence[object]) -> object:
        return arguments[self._position]

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return "%s", [self]


class _Statement:
    def __init__(self, query: Any) -> None:
        self.compiler = query.get_compiler(DEFAULT_DB_ALIAS)
        marked = _compiling.set(True)
        try:
            self._sql, self._parameters = self.compiler.as_sql()
        finally:
            _compiling.reset(marked)

    def run(self, cursor: Any, values: Sequence[object]) -> None:
        filled = [one.value(values) if type(one) in (_Argument, Ago) else one for one in self._parameters]
        cursor.execute(self._sql, filled)


class Select(Generic[P, Row]):
    """Decorates a function that makes a queryset, of models or a `values_list`. A call then gives its rows.

    The arguments are ids or text, never None, and are given by position. The function runs once, with
    stand-ins for them, so it may only pass them to lookups, and must tell the time by `Ago`.
    """

    every: ClassVar[list["Select[..., Any]"]] = []

    def __init__(self, queryset: Callable[P, "QuerySet[Any, Row]"]) -> None:
        self.queryset = queryset
        self.every.append(self)

    def __call__(self, *values: P.args, **_: P.kwargs) -> list[Row]:
        statement, converters, make = self._compiled
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            statement.run(cursor, values)
            rows = cursor.fetchall()
        return [make(row) for row in statement.compiler.apply_converters(rows, converters)]

    def first(self, *values: P.args, **none: P.kwargs) -> Row | None:
        return next(iter(self(*values, **none)), None)

    def get(self, *values: P.args, **none: P.kwargs) -> Row:
        """For a query by key."""
        if (row := self.first(*values, **none)) is None:
            raise self.queryset(*values, **none).model.DoesNotExist
        return row

    @cached_property
    def _compiled(self) -> tuple[_Statement, Any, Callable[[Any], Any]]:
        build: Any = self.queryset
        queryset = build(*map(_Argument, range(len(signature(build).parameters))))
        statement = _Statement(queryset.query)
        compiler = statement.compiler
        makers: dict[type, Any] = {ValuesListIterable: lambda _: tuple, ModelIterable: _instance_maker}
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        return statement, converters, makers[queryset._iterable_class](compiler)


def update(model: type[Model], values: Mapping[str, Any], **where: int) -> int:
    """As `filter(**where).update(**values)`, for plain values. `where` holds ids."""
    statement, preparers = _update_statement(model, tuple(values), tuple(where))
    database = connections[DEFAULT_DB_ALIAS]
    prepared = [prepare(value, database) for prepare, value in zip(preparers, values.values(), strict=True)]
    with database.cursor() as cursor:
        statement.run(cursor, [*prepared, *where.values()])
        return int(cursor.rowcount)


@cache
def _update_statement(
    model: Any, names: tuple[str, ...], keys: tuple[str, ...]
) -> tuple[_Statement, list[Callable[[Any, Any], Any]]]:
    rows = model._base_manager.filter(**{key: _Argument(at) for at, key in enumerate(keys, len(names))})
    query = rows.query.chain(UpdateQuery)
    query.add_update_values({name: _Argument(at) for at, name in enumerate(names)})
    return _Statement(query), [model._meta.get_field(name).get_db_prep_save for name in names]


def _instance_maker(compiler: Any) -> Callable[[Any], Model]:
    """As Django's `ModelIterable`, with `only`, `select_related` and annotations."""
    own = compiler.klass_info["select_fields"]
    names = [compiler.select[at][0].target.attname for at in own]
    new = partial(compiler.klass_info["model"].from_db, DEFAULT_DB_ALIAS, names)
    populators = get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)

    def make(row: Sequence[Any]) -> Model:
        instance: Model = new([row[at] for at in own])
        for populator in populators:
            populator.populate(row, instance)
        for name, at in compiler.annotation_col_map.items():
            setattr(instance, name, row[at])
        return instance

    return make
