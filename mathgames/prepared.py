"""For the queries that a lesson makes all the time: their SQL is written only once.

Django takes several times longer to write a query than the database takes to answer it. Use the
plain ORM everywhere else.
"""

import datetime
import json
import math
import time
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, wraps
from typing import Any, NamedTuple, ParamSpec, TypeAlias, TypeVar
from uuid import UUID

import psycopg
from django.core.exceptions import ObjectDoesNotExist
from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.utils import CursorWrapper
from django.db.models import Expression, Model, QuerySet
from django.db.models.base import ModelState

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")
Field: TypeAlias = "models.Field[Any, Any]"

_TRUSTED_SECONDS = 0.2

# The types that SQLite stores in a form of its own.
_FIELDS: dict[type, Field] = {
    UUID: models.UUIDField(),
    datetime.date: models.DateField(),
    datetime.datetime: models.DateTimeField(),
}


def prepared(query: Callable[Arguments, QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    """Turns a function that gives a queryset into one that gives its rows.

    The function runs once, on stand-ins for its positional arguments. So it may only compare
    fields with them, and may not use `only`, `defer`, `values` or `prefetch_related`.
    A `values_list` gives plain tuples. A list is for `__in`, and an empty one gives no rows.
    """

    @cache
    def statement(*kinds: type["_Argument"]) -> _Select:
        build: Any = query
        return _Select(build(*(kind(position) for position, kind in enumerate(kinds))))

    @wraps(query)
    def rows(*arguments: Any) -> list[Any]:
        if [] in arguments:
            return []
        kinds = (_List if isinstance(each, list) else _Argument for each in arguments)
        return statement(*kinds).run(arguments)

    return rows  # type: ignore[return-value]


def first(rows: list[Row]) -> Row | None:
    return rows[0] if rows else None


def the_one(rows: list[Row]) -> Row:
    if not rows:
        raise ObjectDoesNotExist
    return rows[0]


class Write(NamedTuple):
    sql: str
    fields: list[Field]
    row: Model


def insertion(row: Model) -> Write:
    """The row gets no id back. It is left out if a unique constraint says that it is there."""
    return Write(*_insert_sql(type(row)), row)


def update_of(row: Model, *names: str) -> Write:
    return Write(*_update_sql(type(row), names), row)


def write(*writes: Write) -> bool:
    """Says whether the last one changed anything. No two may be of the same row."""
    database = connections[DEFAULT_DB_ALIAS]
    statements = [(each.sql, _values(each, database)) for each in writes]
    if database.vendor == "postgresql" and len(writes) > 1:  # one trip to the server for all
        *others, last = (each.sql for each in writes)
        named = ", ".join(f"write_{number} AS ({sql})" for number, sql in enumerate(others))
        statements = [(f"WITH {named} {last}", [v for _sql, some in statements for v in some])]
    counts = [_execute(database, sql, values).rowcount for sql, values in statements]
    return bool(counts[-1])


class _Argument(Expression):
    def __init__(self, position: int) -> None:
        super().__init__(output_field=models.Field())
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any]]:
        return "%s", (self,)

    def value(self, arguments: Sequence[object], database: BaseDatabaseWrapper) -> object:
        return _for_database(arguments[self.position], database)


class _List(_Argument):
    """One parameter, so that the SQL is the same for a list of any length."""

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any]]:
        return "SELECT unnest(%s)", (self,)

    def as_sqlite(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any]]:
        return "SELECT value FROM json_each(%s)", (self,)

    def value(self, arguments: Sequence[Any], database: BaseDatabaseWrapper) -> object:
        values = arguments[self.position]
        if database.vendor == "postgresql":
            return values
        return json.dumps([_for_database(each, database) for each in values])


def _for_database(value: object, database: BaseDatabaseWrapper) -> object:
    field = _FIELDS.get(type(value))
    return field.get_db_prep_value(value, database) if field else value


class _Select:
    def __init__(self, queryset: QuerySet[Any]) -> None:
        compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.parameters = compiler.as_sql()
        self.converters = compiler.get_converters([column for column, _, _ in compiler.select])
        self.layout, self.annotations = compiler.klass_info, compiler.annotation_col_map
        self.gives_tuples = bool(queryset.query.selected)

    def run(self, arguments: Sequence[object]) -> list[object]:
        database = connections[DEFAULT_DB_ALIAS]
        parameters = [
            each.value(arguments, database) if isinstance(each, _Argument) else each
            for each in self.parameters
        ]
        rows = _execute(database, self.sql, parameters).fetchall()
        return [self._read(list(values), database) for values in rows]

    def _read(self, values: list[Any], database: BaseDatabaseWrapper) -> object:
        for position, (converters, column) in self.converters.items():
            for convert in converters:
                values[position] = convert(values[position], column, database)
        if self.gives_tuples:
            return tuple(values)
        row = _instance(self.layout, values)
        for name, position in self.annotations.items():
            setattr(row, name, values[position])
        return row


def _instance(layout: dict[str, Any], values: list[Any]) -> Model | None:
    """With the rows of `select_related`. None where that followed a null key."""
    model = layout["model"]
    row: Model = model.__new__(model)  # as unpickling does: `__init__` is much slower
    row._state = ModelState()
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    for field, position in zip(model._meta.concrete_fields, layout["select_fields"], strict=True):
        row.__dict__[field.attname] = values[position]
    if row.pk is None:
        return None
    for related in layout.get("related_klass_infos", ()):
        related["local_setter"](row, _instance(related, values))
    return row


@cache
def _insert_sql(model: type[Model]) -> tuple[str, list[Field]]:
    meta = model._meta
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    values = ", ".join(["%s"] * len(fields))
    sql = f'INSERT INTO "{meta.db_table}" ({columns}) VALUES ({values}) ON CONFLICT DO NOTHING'
    return sql, fields


@cache
def _update_sql(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[Field]]:
    meta = model._meta
    fields: list[Any] = [meta.get_field(name) for name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    sql = f'UPDATE "{meta.db_table}" SET {changes} WHERE "{meta.pk.column}" = %s'
    return sql, [*fields, meta.pk]


def _values(write: Write, database: BaseDatabaseWrapper) -> list[Any]:
    return [f.get_db_prep_save(getattr(write.row, f.attname), database) for f in write.fields]


def _execute(database: BaseDatabaseWrapper, sql: str, values: list[Any]) -> CursorWrapper:
    if database.vendor != "postgresql":
        cursor = database.cursor()
        cursor.execute(sql, values)
        return cursor
    _check_if_idle(database)
    database.ensure_connection()
    connection = database.connection
    wrap: Callable[..., CursorWrapper] = database._prepare_cursor  # type: ignore[attr-defined]
    cursor = wrap(_cursor_for(connection, sql))
    # Only for now: psycopg would also keep the text of the ORM's last 100 queries, values and all.
    connection.prepare_threshold = 0
    try:
        cursor.execute(sql, values)
    finally:
        connection.prepare_threshold = None
    return cursor


def _check_if_idle(database: Any) -> None:
    """Django pings PostgreSQL at each request. A connection that has just worked needs none."""
    now, used_at = time.monotonic(), getattr(database, "used_at", -math.inf)
    if now - used_at < _TRUSTED_SECONDS and not database.errors_occurred:
        database.health_check_done = True
    database.close_if_health_check_failed()
    database.used_at = now


@lru_cache(maxsize=1024)  # some forty statements in each of a web process's threads
def _cursor_for(connection: psycopg.Connection[Any], sql: str) -> psycopg.Cursor[Any]:
    """Unlike Django's, it sends values apart from the SQL, so PostgreSQL plans that only once."""
    return psycopg.Cursor(connection)
