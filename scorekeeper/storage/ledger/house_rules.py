"""The rules that a table writes for itself. One that is removed is kept, to be brought back."""

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.records.table_contents import (
    MAX_HOUSE_RULE_TEXT,
    MAX_HOUSE_RULES,
    HouseRule,
    read_question,
)
from scorekeeper.rummy.text import quote, read_line

from ..database import db
from ..models import HouseRuleRow
from ..tables import load_house_rules
from .author import Author


def add_house_rule(
    author: Author, text: str, replaces: str | None = None, question: str = ""
) -> int:
    text, question = _read(text), read_question(question)
    _check_room(author, replaces)
    row = HouseRuleRow(
        table_id=author.table.id,
        text=text,
        replaces=replaces or None,
        removed=False,
        question=question,
    )
    db.session.add(row)
    db.session.flush()
    rule_id = row.id
    author.commit(f"House rule added: {_in_words(text, question)}")
    return rule_id


def edit_house_rule(
    author: Author, rule_id: int, text: str, replaces: str | None, question: str = ""
) -> None:
    before = _find(author, rule_id)
    after = before._replace(
        text=_read(text), replaces=replaces or None, question=read_question(question)
    )
    if after == before:
        return
    if not after.removed and after.replaces != before.replaces:
        _check_room(author, replaces, rule_id)
    values = {"text": after.text, "replaces": after.replaces, "question": after.question}
    author.update(HouseRuleRow, values, id=rule_id)
    now, was = _in_words(after.text, after.question), _in_words(before.text, before.question)
    if now != was:
        author.commit(f"House rule changed: {now} (was: {was})")
    elif after.replaces:
        author.commit(f"House rule now replaces the book’s ruling: {now}")
    else:
        author.commit(f"House rule no longer replaces the book’s ruling: {now}")


def remove_house_rule(author: Author, rule_id: int) -> None:
    rule = _find(author, rule_id)
    if not rule.removed:
        author.update(HouseRuleRow, {"removed": True}, id=rule_id)
        author.commit(f"House rule deleted: {_in_words(rule.text, rule.question)}")


def restore_house_rule(author: Author, rule_id: int) -> None:
    rule = _find(author, rule_id)
    if rule.removed:
        _check_room(author, rule.replaces)
        author.update(HouseRuleRow, {"removed": False}, id=rule_id)
        author.commit(f"House rule brought back: {_in_words(rule.text, rule.question)}")


def _in_words(text: str, question: str) -> str:
    return f"“{question}” {text}" if question else text


def _read(text: str) -> str:
    return read_line(text, "A house rule", MAX_HOUSE_RULE_TEXT, "text")


def _find(author: Author, rule_id: int) -> HouseRule:
    for rule in load_house_rules(author.table):
        if rule.id == rule_id:
            return rule
    raise InputError("This table has no such house rule.")


def _check_room(author: Author, replaces: str | None, rule_id: int | None = None) -> None:
    """Raises unless a rule can be in force beside the others."""
    rules = load_house_rules(author.table)
    others = [rule for rule in rules if not rule.removed and rule.id != rule_id]
    if len(others) >= MAX_HOUSE_RULES:
        raise InputError(
            f"A table can keep {MAX_HOUSE_RULES} house rules. Delete one first.", "text"
        )
    for other in others:
        if replaces and other.replaces == replaces:
            raise InputError(
                f"Your rule {quote(other.text)} already replaces that ruling."
                " Change or delete it first.",
                "replaces",
            )
