"""Under any options, a hand is worth the same wherever it is shown."""

from random import Random

import pytest

from scorekeeper.rummy.cards import ACE, JOKER, RANKS, write_cards
from scorekeeper.rummy.entry.fields import read_entry
from scorekeeper.rummy.entry.questions import open_questions
from scorekeeper.rummy.text import signed
from tests.helpers.phones import words
from tests.helpers.simulation import play_family_rules


def worth(card, side, rules):
    """docs/rules.md, apart from the app's scoring, for a card marked with how it was played."""
    special = dict(pair.split() for pair in rules.special.split(", ")) if rules.special else {}
    if card.stands_for:
        return worth(card.stands_for, side, rules)
    if card.rank == JOKER or RANKS[card.rank] == rules.wild:
        return rules.joker_value
    if card.rank == ACE and side == "held" and rules.held_ace is not None:
        return rules.held_ace
    if card.rank == ACE:
        return rules.low_ace if card.end == "low" else rules.high_ace
    ordinary = 10 if card.rank >= 10 else 5 if rules.values == "5-10-15" else card.rank
    return int(special.get(card.face, special.get(RANKS[card.rank], ordinary)))


def sides_of(entry, rules):
    melded = [card for group in entry.melded for card in group]
    values = [worth(card, "melded", rules) for card in melded]
    again = [sum(values[at - 3 : at + 1]) for at, card in enumerate(melded) if card.doubled]
    held = [worth(card, "held", rules) for group in entry.held for card in group]
    return sum(values) + sum(again), sum(held)


def as_played(entry):
    """Every card marked, so that the app has nothing left to read."""
    cards = [card._replace(doubled=bool(card.doubled)) for group in entry.melded for card in group]
    return write_cards([cards])


def as_tapped(entry, rules, random):
    """The bare cards, and then any answer to each question."""
    text = write_cards([[card.unmarked for card in group] for group in entry.melded])
    while asked := open_questions(read_entry({"melded": text}, rules), rules):
        text = random.choice(asked[0].choices).melded
    return text


@pytest.mark.parametrize(
    "seed", [*range(10), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(10, 150))]
)
def test_preview_saved_score_history_and_export_agree(phone, seed):
    random, played = Random(seed), play_family_rules(seed)
    hand = played.entered()
    game = phone.start(played.players, preset=played.rules.preset, **played.rules.changed_options())
    previews = []
    for seat, entry in hand.entries.items():
        typed = {"melded": as_played(entry), "held": write_cards(entry.held)}
        preview = phone.get(game.path + "/score.json", query_string=typed).json
        assert (preview["melded_points"], preview["held_points"]) == sides_of(entry, played.rules)
        if random.random() < 0.5:
            typed["melded"] = as_tapped(entry, hand.dealt_rules, random)
            preview = phone.get(game.path + "/score.json", query_string=typed).json
        previews.append(preview)
        game.do("/hands/1/edit", seat=seat, confirm="y", **typed)

    stock_ran_out = all(entry.held for entry in hand.entries.values())
    forgiven = stock_ran_out and played.rules.nobody_out == "forgive"
    expected = [preview["melded_points" if forgiven else "points"] for preview in previews]
    assert [entry["points"] for entry in game.json["hands"][0]["entries"]] == expected
    history = words(game.get("/hands/1"))
    assert all(signed(points) in history.split() for points in expected)
    copy = phone.at(phone.upload(phone.get(game.table + ".json").data))
    assert copy.json == game.json
    assert words(copy.get("/hands/1")) == history
