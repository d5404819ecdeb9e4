"""A table's name, and a link to a table that someone has pasted."""

import re
from typing import NamedTuple

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.records.table_contents import read_table_name

from ..urls import TOKEN
from .base import Form, ParsedField
from .replacing import ReplacingField
from .stamped import StampedForm


class TableNameForm(StampedForm):
    name = ReplacingField(
        "Name",
        read_table_name,
        render_kw={"placeholder": "Thursday club"},
        description="With no name, a table goes by the names of its players.",
    )

    @property
    def status(self) -> int:
        return 409 if self.name.in_conflict else super().status


class Link(NamedTuple):
    token: str
    is_for_watching: bool


def _read_link(text: str) -> Link:
    """Finds the link in a pasted message, which may have been broken over two lines."""
    found = set(re.findall(f"/([tw])/({TOKEN})", "".join(text.lower().split())))
    if not found:
        raise InputError("That is not a whole link to a table. Copy all of it, and paste it again.")
    if len(found) > 1:
        raise InputError("There is more than one link here. Paste just the one that you want.")
    kind, token = found.pop()
    return Link(token, kind == "w")


class LinkForm(Form):
    link = ParsedField(
        "Paste the table’s link",
        _read_link,
        render_kw={"inputmode": "url", "autocapitalize": "off", "autocorrect": "off"},
    )
