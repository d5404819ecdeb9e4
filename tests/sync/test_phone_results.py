"""A phone with no server never claims what the server will deny."""

from collections import Counter
from random import Random

from tests.helpers.outbox import Outbox

# Each has its fields, its points, its points in hand, and whether its player has nothing left.
ENTRIES = [
    *(({"net": str(net)}, net, None, None) for net in (0, 50, 50, 100, 100, -50)),
    *(({"melded_total": str(n), "held_total": "0"}, n, 0, True) for n in (50, 100)),
    *(({"melded_total": str(n + 50), "held_total": "50"}, n, 50, False) for n in (0, 50, 100)),
]
OPTIONS = [
    {},
    {},
    {"finish": "must-go-out"},
    {"finish": "went-out"},
    {"out_bonus": "50"},
    {"nobody_out": "forgive"},
    {"going_out": "floating"},
    {"target": "", "hands": "3", "lead_bonus": "50"},
]


def enter_hand(outbox, random, hand=None):
    chosen = [random.choice(ENTRIES) for _ in outbox.seats]
    before = len(outbox.changes)
    hand = hand or outbox.deal()
    playing = [p["id"] for p in hand["players"]] if isinstance(hand, dict) else None
    if playing is None:
        playing = next(h["players"] for h in outbox.snapshot["hands"] if h["number"] == hand)
    chosen = [
        each if s["id"] in playing else None for each, s in zip(chosen, outbox.seats, strict=True)
    ]
    outbox.enter(hand, *(each and each[0] | {"confirm": "y"} for each in chosen), sawEnd=True)
    for change, entry in zip(outbox.changes[before:], filter(None, chosen), strict=True):
        change["shown"] = dict(zip(("points", "heldPoints", "emptyHanded"), entry[1:], strict=True))


def begin(phone, random):
    """Starts a game, and plays its first hands with the server there."""
    players = random.choice([2, 3, 3, 4])
    options = {"target": "200", **random.choice(OPTIONS)}
    game = phone.start(players, partners="y" * (players == 4), **options)
    for _ in range(random.randrange(3)):
        outbox = Outbox(game)
        enter_hand(outbox, random)
        outbox.send()
        seat = random.randint(1, players)
        match random.randrange(12):
            case 0:
                game.post("/adjustments", seat=seat, points="+100", note="A bet")
            case 1:
                game.post("/player", seat=seat, move="leave")
            case 2 | 3:
                for later in (1, 2):
                    hand = len(game.json["hands"]) + later
                    game.post("/player", seat=seat, move="sit-out", hand_id=hand)
            case 4:
                game.post("/options", **options | {"target": "300", "hands": "", "lead_bonus": ""})
            case 5:
                game.post("/end")
    return game


def test_totals_winners_and_dealers_are_the_servers(phone, scripts):
    states = Counter()
    for seed in range(120):
        random = Random(seed)
        game = begin(phone, random)
        outbox = Outbox(game)
        if outbox.snapshot["hands"] and random.random() < 0.3:
            enter_hand(outbox, random, random.choice(outbox.snapshot["hands"])["number"])
        for _ in range(random.randint(1, 4)):
            enter_hand(outbox, random)
        shown = scripts.run("lay over", snapshot=outbox.snapshot, outbox=outbox.changes)
        assert not outbox.send().is_told_of_a_question
        states[shown["state"]] += 1
        assert shown["hands"][-1]["dealer"] == outbox.snapshot["next"]["dealer"], seed
        if shown["state"] != "unsure":
            assert (shown["totals"], shown["winners"]) == (game.totals, game.json["winners"]), seed
            assert (shown["state"] == "tied") <= ("tie for the lead" in game.get().text), seed
    print(dict(states))
    assert states["over"] > 30 and states["tied"] and states["playing"] and states["unsure"]
