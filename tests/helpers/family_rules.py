"""Options that families play, and shorthand for entries under them."""

from scorekeeper.rummy.entry.fields import read_entry, read_final_entry
from scorekeeper.rummy.entry.validation import check_entry
from scorekeeper.rummy.rules import choose_rules

AS_CARD = {"joker_scores": "as-card"}
DOUBLE = {"four_of_a_kind": "double"}
QUEEN = {"special": "QS 40"}
TWOS = {"wild": "2"}


def melded(text, options, **typed):
    rules = choose_rules(options)
    return read_entry({"melded": text, **typed}, rules), rules


def after(texts, options, playing=True):
    """The entry after each text in turn has replaced the one before."""
    rules, entry = choose_rules(options), None
    for text in texts:
        entry = read_final_entry({"melded": text, "playing": "y" if playing else ""}, rules, entry)
        check_entry(entry, rules)
    return entry, rules
