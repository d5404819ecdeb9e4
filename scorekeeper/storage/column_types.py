"""The game's values as text columns, which read the same on SQLite and PostgreSQL."""

from decimal import Decimal
from functools import lru_cache
from typing import Any

import msgspec
from sqlalchemy import Dialect, Text, TypeDecorator

from scorekeeper.rummy.cards import ENDS, End, Pile, read_written_cards, write_cards

Aces = tuple[End | None, ...]


# Thousands of rows hold the same few values, which are immutable and so can be shared.
@lru_cache(maxsize=1024)
def _decode(text: str, shape: Any) -> Any:
    return msgspec.json.decode(text, type=shape)


_read_pile = lru_cache(maxsize=8192)(read_written_cards)


class JsonText(TypeDecorator[Any]):
    """A value of the type `shape`. A field that the text lacks takes its default."""

    impl = Text
    cache_ok = True

    def __init__(self, shape: Any) -> None:
        super().__init__()
        self.shape = shape

    def process_bind_param(self, value: Any, dialect: Dialect) -> str:
        return msgspec.json.encode(value).decode()

    def process_result_value(self, value: Any, dialect: Dialect) -> Any:
        return _decode(value, self.shape)


class OptionalJsonText(JsonText):
    """Stores None as NULL, so that a query can pass over the rows that have no value."""

    cache_ok = True

    def process_bind_param(self, value: Any, dialect: Dialect) -> Any:
        return None if value is None else super().process_bind_param(value, dialect)

    def process_result_value(self, value: Any, dialect: Dialect) -> Any:
        return None if value is None else super().process_result_value(value, dialect)


class PileText(TypeDecorator[Pile]):
    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Pile | None, dialect: Dialect) -> str | None:
        return None if value is None else write_cards(value)

    def process_result_value(self, value: str | None, dialect: Dialect) -> Pile | None:
        return None if value is None else _read_pile(value)


class AcesText(TypeDecorator[Aces]):
    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Aces | None, dialect: Dialect) -> str | None:
        return None if value is None else " ".join(end or "undecided" for end in value)

    def process_result_value(self, value: str | None, dialect: Dialect) -> Aces | None:
        return None if value is None else tuple(ENDS.get(word) for word in value.split())


class DecimalText(TypeDecorator[Decimal]):
    """Stores a decimal exactly. SQLite would turn a numeric column into a float."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Decimal | None, dialect: Dialect) -> str | None:
        return None if value is None else str(value)

    def process_result_value(self, value: str | None, dialect: Dialect) -> Decimal | None:
        return None if value is None else Decimal(value)
