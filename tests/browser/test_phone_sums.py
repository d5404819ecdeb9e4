"""Away from the server a phone adds from a table of values, and must get the server's sum."""

from collections import Counter
from random import Random

from scorekeeper.rummy.cards import RANKS, SUITS
from scorekeeper.rummy.entry.fields import read_final_entry
from scorekeeper.rummy.scoring import score
from scorekeeper.sync.card_values import card_values
from tests.helpers.random_rules import random_rules

# Taps each case's cards and keys its sum, and answers every question by the case's own dice.
TAP_AND_ANSWER = """async cases => {
    const scripts = document.querySelector("script[src$='/app.js']").src;
    const {addUp} = await import(new URL("game/card_values.js", scripts));
    const {Draft} = await import(new URL("entry/draft.js", scripts));
    const {entryOf} = await import(new URL("entry/fields.js", scripts));
    return cases.map(({values, taps, keys, dice}) => {
        const draft = Draft.from({}), asked = [];
        for (const [side, face] of taps) draft.tap(side, face);
        for (const key of keys) draft.press(key);
        for (;;) {
            const reading = addUp({...draft.value, saved: {}, values});
            const open = reading.questions.find(question => !question.chosen);
            if (!open) return {...entryOf(draft.value, draft, reading), asked};
            asked.push(open.kind);
            draft.edit({melded: open.choices[dice.pop() % open.choices.length].melded});
        }
    });
}"""


def random_meld(random, values):
    """Sets and runs, some with a wild or special card in them, and loose cards."""
    size = random.choice([1, 3, 3, 4, 4, 5])
    if random.random() < 0.5:
        liked = [face.rstrip("".join(SUITS)) for face in values["special"]]
        faces = [random.choice([*values["cards"], *liked, *liked]).rstrip("".join(SUITS))] * size
    else:
        start = random.randrange(13)
        faces = [RANKS[(start + step) % 13 + 1] for step in range(size)]
    if (others := values["wild"] + values["special"]) and random.random() < 0.4:
        faces[random.randrange(size)] = random.choice(others)
    return faces


def test_the_phones_sum_is_the_servers_for_random_cards_under_random_options(screen):
    random = Random(500)
    all_rules, cases = [random_rules(random).for_players(4) for _ in range(600)], []
    for rules in all_rules:
        values = card_values(rules)
        melds = [random_meld(random, values) for _ in range(random.randrange(5))]
        held = random.choices(list(values["cards"]), k=random.randrange(0 if melds else 1, 6))
        taps = [("melded", face) for meld in melds for face in meld]
        taps += [("held", face) for face in held]
        keys = random.choice(["", "", "15", "−20", "−0", "3×5−4+10"])
        dice = random.choices(range(60), k=60)
        cases.append({"values": values, "taps": taps, "keys": keys, "dice": dice})

    screen.page.goto("/")
    readings = screen.page.evaluate(TAP_AND_ANSWER, cases)

    for rules, phone in zip(all_rules, readings, strict=True):
        entry = read_final_entry(phone["fields"], rules)
        server = score(entry, rules)
        assert (phone["points"], phone["heldPoints"], phone["emptyHanded"]) == (
            server.points,
            server.held_points,
            entry.empty_handed,
        ), (phone["fields"], rules.as_text())
    asked = Counter(kind for phone in readings for kind in phone["asked"])
    assert min(asked[kind] for kind in ("ace", "wild", "four", "special")) >= 10
