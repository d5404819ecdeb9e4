"""A table's people. A person keeps one id through every game and every renaming."""

from collections.abc import Sequence

from scorekeeper.rummy.text import name_key, read_name

from .. import schema
from ..tables import people_of
from .author import Author


def find_or_add(author: Author, names: Sequence[str]) -> dict[int, str]:
    """The people with these names, by id and in this order, as part of a change."""
    known = people_of(author.table)
    ids = {name_key(name): person for person, name in known.items()}
    for name in names:
        if name_key(name) not in ids:
            person = ids[name_key(name)] = max(known, default=0) + 1
            known[person] = name
            author.insert(schema.people, [{"id": person, "name": name}])
    return {ids[name_key(name)]: known[ids[name_key(name)]] for name in names}


def rename(author: Author, person: int, typed: str) -> None:
    others = people_of(author.table)
    old = others.pop(person)
    name = read_name(typed, others.values(), "name")
    if name != old:
        author.update(schema.people, {"name": name}, id=person)
        author.commit(f"{old} renamed {name}")
