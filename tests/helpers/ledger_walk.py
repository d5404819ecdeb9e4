"""A table that makes random changes, of every kind that the ledger has."""

from dataclasses import replace
from datetime import UTC, date, datetime
from decimal import Decimal

from scorekeeper.rummy.entry.fields import read_entry
from scorekeeper.rummy.entry.questions import open_questions
from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.reach import reach_from, reaches
from scorekeeper.rummy.game.stranded import stranded_in
from scorekeeper.rummy.records.table_contents import PaperTally
from scorekeeper.rummy.rules import choose_rules
from scorekeeper.storage.database import begin
from scorekeeper.storage.games import game_numbers, load_game
from scorekeeper.storage.ledger import (
    adjustments,
    answering,
    dating,
    games,
    hands,
    house_rules,
    moving,
    people,
    receiving,
    seating,
    tables,
    taking_up,
    undoing,
)
from scorekeeper.storage.ledger.author import Author
from scorekeeper.storage.ledger.rules import change_rules, leave_alone
from scorekeeper.storage.ledger.saving import save_from_form
from scorekeeper.storage.ledger.starting import start_next_game
from scorekeeper.storage.ledger.storing import store_game
from scorekeeper.storage.locating.hands import waiting_hands
from scorekeeper.storage.rule_changes import left_to_check
from scorekeeper.storage.tables import changes_of, find_table, load_house_rules, people_of
from scorekeeper.sync.changes import Deal, Drop, Player, SaveEntry, StartGame
from scorekeeper.sync.doubts import Doubt
from scorekeeper.sync.planning import plan
from scorekeeper.sync.sent import Intended, SentHand
from tests.helpers.random_rules import random_rules

NAMES = ["Ann", "Bob", "Cy", "Dee", "Eve", "Flo", "Gus", "Hal", "Íñigo", "نور", "<b>", "1", "😀"]
TEXTS = ["Misdeal", "  two   words ", "“Q♠” is 40", "e\u0301", "%s\\n"]
MELDED = [
    *("", "A 2 3", "A", "AH high, K K K", "7♥ joker 9♥", "joker 7 8", "2 5 6", "Q Q Q Q"),
    *("9 9 9 9", "9 9 9, 9", "9 9 9 joker", "Q Q Q Q Q", "K A 2", "joker joker joker joker"),
]
HELD = ["", "none", "QS 4", "A 2"]
STAKES = [None, Decimal("0.01"), Decimal("2.50"), Decimal("1000.00")]


class Walk:
    """Each method in MOVES is named after the ledger's function that it calls."""

    def __init__(self, random):
        self.random = random
        begin(writing=True)
        self.author = tables.create_table("a phone", None)
        self.token = self.author.table.token
        names = random.sample(NAMES, random.choice([3, 4, 5, 8, 8]))
        games.add_game(self.author, names, choose_rules({"target": 2000}))
        self.author.finish()
        self.sent = []

    def step(self):
        """Try one move. Gives its name, and whether the ledger refused it."""
        [move] = self.random.choices(list(MOVES), list(MOVES.values()))
        begin(writing=True)
        self.table = find_table(self.token, lock=True)
        self.author = Author(self.table, "a phone")
        numbers = [self.table.current_game] * 9 + game_numbers(self.table)
        self.game = load_game(self.table, self.pick(numbers))
        if self.game is None:
            move = "add_game"
        try:
            getattr(self, move)()
        except (InputError, Doubt):
            return move, True
        return move, False

    def pick(self, among):
        if not (among := list(among)):
            raise InputError("There is nothing to pick.")
        return self.random.choice(among)

    def seat(self):
        return self.pick(self.game.seats)

    def hand(self):
        return self.pick(self.game.hands)

    def person(self):
        return self.pick(people_of(self.table))

    def house_rule(self):
        return self.pick(load_house_rules(self.table)).id

    def ruling(self):
        return self.pick([None, "wrap", "ace-value"])

    def hand_to_miss(self):
        return self.pick(
            [self.game.current_hand.id, *(self.game.next_hand.id + n for n in range(3))]
        )

    def entry(self, hand, seat):
        cards = {"melded": self.pick(MELDED), "held": self.pick(HELD)}
        sums = {
            "melded_total": self.pick(["0", "45+3x5"]),
            "held_total": self.pick(["", "0", "5+5"]),
        }
        net = {"net": self.pick(["-20", "45+30-20", "700"])}
        both = cards | {"melded_amount": self.pick(["0", "3x5"]), "held_amount": "20"}
        typed = self.pick([cards, both, cards | {"playing": "y"}, sums, net])
        saved = hand.entries.get(seat)
        for question in open_questions(
            read_entry(typed, hand.dealt_rules, saved), hand.dealt_rules
        ):
            typed[question.field] = self.pick(question.choices).key
        return typed

    def receive(self):
        """Sends some entries, now and then from a stale version, or drops the last ones sent."""
        hand = self.pick(
            [self.game.current_hand] * 3 + [*self.game.hands[-2:], self.game.next_hand]
        )
        changes = []
        for seat in self.pick([hand.players, hand.players, [self.pick(hand.players)]]):
            try:
                fields = self.entry(hand, seat) | {"confirm": self.pick(["y"] * 9 + [""])}
            except InputError:
                fields = {"net": "0"}
            entry = SaveEntry(
                id=self.new_id(),
                game=self.game.number,
                hand=Deal(hand.id, hand.number),
                player=Player(seat, self.game.seat[seat].name),
                replaces=self.pick([hand.revisions.get(seat, 0)] * 9 + [0]),
                fields=fields,
            )
            changes.append(entry)
        if self.random.random() < 0.1:
            changes = [Drop(id=self.new_id(), changes=tuple(each.id for each in self.sent))]
        self.sent = changes
        receiving.receive(self.author, changes, 0)

    def save_from_form(self):
        hand = self.game.current_hand
        seat = self.game.seat[self.pick(hand.players)]
        entry = SaveEntry(
            id="form",
            game=self.game.number,
            hand=Deal(hand.id, hand.number),
            player=Player(seat.id, seat.name),
            fields={"net": "15"},
        )
        revisions = {seat.id: hand.revisions.get(seat.id, 0)}
        now = datetime.now(UTC)
        intended = Intended(self.game.number, hand.id)
        sent = SentHand([entry], self.game, intended, revisions, now, self.game.number, True)
        save_from_form(self.author, sent, {})

    def new_id(self):
        return f"c{self.random.getrandbits(60)}"

    def answer(self):
        hand, answers = self.pick(waiting_hands(self.table)), {}
        for _ in range(4):
            try:
                plan(hand.sent, answers)
            except Doubt as doubt:
                for row in doubt.choices:
                    answers[row.field] = self.pick(v.value for v in row.versions if v.value)
                if doubt.answers and (not doubt.choices or self.random.random() < 0.3):
                    button = self.pick(doubt.answers)
                    answers[button.field] = button.value
        answering.answer(self.author, hand, answers)

    def discard(self):
        hand = self.pick(waiting_hands(self.table))
        answering.discard(self.author, hand)

    def undo_change(self):
        recent = changes_of(self.table, self.table.version, 25)
        undoable = [change for change in recent if change.undo]
        change = self.pick(undoable[:1] * 3 + undoable)
        undoing.undo_change(self.author, load_game(self.table, change.game), change)

    def say_who_went_out(self):
        hands.say_who_went_out(self.author, self.game, self.hand(), self.pick([0, self.seat().id]))

    def dismiss_warnings(self):
        hands.dismiss_warnings(self.author, self.game, self.hand())

    def delete_hand(self):
        hands.delete_hand(self.author, self.game, self.pick(self.game.hands[-2:]))

    def clear_hand(self):
        hands.clear_hand(
            self.author, self.game, self.pick([h for h in self.game.hands if h.entries])
        )

    def add_latecomer(self):
        total = self.pick([0, -9999, 40])
        seating.add_latecomer(self.author, self.game, self.pick(NAMES), total, self.seat())

    def remove_seat(self):
        newest = self.game.seat[max(self.game.seat)]
        seating.remove_seat(self.author, self.game, self.pick([newest, self.seat()]))

    def move_seat(self):
        seating.move_seat(self.author, self.game, self.seat(), self.random.randint(1, 9))

    def choose_dealer(self):
        seating.choose_dealer(self.author, self.game, self.seat())

    def sit_out(self):
        seating.sit_out(self.author, self.game, self.seat(), self.hand_to_miss())

    def leave(self):
        seating.leave(self.author, self.game, self.seat(), self.hand_to_miss())

    def come_back(self):
        absent = [seat for seat in self.game.seats if seat.left_before or seat.sits_out]
        seating.come_back(self.author, self.game, self.pick(absent))

    def deal_in(self):
        hand = self.hand()
        left_out = [seat for seat in self.game.seats if seat.id not in hand.players]
        seating.deal_in(self.author, self.game, self.pick(left_out), hand)

    def take_out(self):
        hand = self.hand()
        seating.take_out(self.author, self.game, self.pick(self.game.seats_in(hand)), hand)

    def adjust(self):
        adjustments.adjust(self.author, self.game, self.seat(), self.pick([-50, 9999]), "Misdeal")

    def remove_adjustment(self):
        adjustments.remove_adjustment(self.author, self.game, self.pick(self.game.adjustments).id)

    def add_game(self):
        names = self.random.sample(NAMES, self.pick([2, 4, 4, 5, 8]))
        rules, partners = random_rules(self.random, len(names)), self.random.random() < 0.3
        games.add_game(self.author, names, rules, partners, stake=self.pick(STAKES))
        self.author.finish()

    def start_next_game(self):
        players = tuple(Player(s.id, s.name, s.person) for s in self.game.rematch_seats())
        rules = self.game.rules.as_text()
        start = StartGame(id="c", after=self.game.number, players=players, rules=rules)
        start_next_game(self.author, start, datetime.now(UTC), ())
        self.author.finish()

    def add_past_game(self):
        games.add_past_game(self.author, replace(self.game, note="From paper"))

    def change_rules(self):
        rules = random_rules(self.random, len(self.game.still_here))
        if offered := reaches(self.game, rules):
            change_rules(self.author, self.game, self.random.choice(offered))

    def leave_alone(self):
        if found := left_to_check(self.author.table, self.game):
            leave_alone(self.author, self.game, [self.random.choice(found).hand])

    def set_note_and_stake(self):
        games.set_note_and_stake(self.author, self.game, self.pick(["", *TEXTS]), self.pick(STAKES))

    def set_date(self):
        day = self.pick([None, date(1901, 1, 1), date(2019, 12, 25)])
        dating.set_date(self.author, self.game, day, was=date(2024, 6, 1))

    def end_game(self):
        games.end_game(self.author, self.game)

    def resume_game(self):
        taking_up.resume_game(self.author, self.game)

    def choose_among_rivals(self):
        taking_up.choose_among_rivals(self.author, self.game)

    def delete_game(self):
        games.delete_game(self.author, self.game)

    def add_person(self):
        people.add_person(self.author, self.pick(NAMES) + self.pick(["", " Jr"]))

    def rename(self):
        people.rename(self.author, self.person(), self.pick(NAMES) + self.pick(["", " Sr"]))

    def set_paper_tallies(self):
        tally = PaperTally(self.pick([0, 1412]), self.pick([0, 999_999]), self.pick([0, -5]))
        person = self.person()
        people.set_paper_tallies(self.author, {person: tally}, self.pick([None, {person}]))

    def remove_person(self):
        people.remove_person(self.author, max(people_of(self.table)))

    def merge_people(self):
        people.merge_people(self.author, max(people_of(self.table)), self.person())

    def add_house_rule(self):
        house_rules.add_house_rule(self.author, self.pick(TEXTS), self.ruling(), self.pick(TEXTS))

    def edit_house_rule(self):
        house_rules.edit_house_rule(self.author, self.house_rule(), self.pick(TEXTS), self.ruling())

    def remove_house_rule(self):
        house_rules.remove_house_rule(self.author, self.house_rule())

    def restore_house_rule(self):
        removed = [rule.id for rule in load_house_rules(self.table) if rule.removed]
        house_rules.restore_house_rule(self.author, self.pick(removed))

    def name_table(self):
        tables.name_table(self.author, self.pick(["", *NAMES]))

    def move_stranded(self):
        """A target that has been passed already leaves the later hands after the win."""
        lowered = replace(self.game.rules, target=50, hands=None, lead_bonus=0)
        store_game(
            self.author,
            self.game,
            reach_from(
                self.game, lowered, (*self.game.hands, self.game.next_hand)[0], "every"
            ).game,
        )
        self.author.record("Target lowered", self.game.number)
        author = self.author.for_next_change()
        number = games.add_game(
            author, [seat.name for seat in self.game.still_here], self.game.rules
        )
        author = author.for_next_change()
        earlier, later = (load_game(author.table, n) for n in (self.game.number, number))
        if found := stranded_in(earlier, later.started, {later.started: later}):
            moving.move_stranded(author, found)

    def keep_repeated_hand(self):
        if self.game.hands:
            hands.keep_repeated_hand(self.author, self.game, self.pick(self.game.hands))

    def replace_links(self):
        self.token = tables.replace_links(self.author)


# How often each is tried.
MOVES = {
    "receive": 24,
    "answer": 6,
    "move_stranded": 3,
    "save_from_form": 2,
    "clear_hand": 1,
    "undo_change": 12,
    **dict.fromkeys(["add_latecomer", "sit_out", "leave", "change_rules", "leave_alone"], 5),
    **dict.fromkeys(["delete_hand", "remove_seat", "come_back", "deal_in", "resume_game"], 3),
    **dict.fromkeys(["adjust", "remove_adjustment", "add_game", "take_out", "say_who_went_out"], 2),
    **dict.fromkeys(["add_house_rule", "remove_house_rule", "restore_house_rule"], 2),
    **dict.fromkeys(["add_person", "remove_person", "merge_people"], 2),
    **dict.fromkeys(["discard", "start_next_game", "keep_repeated_hand", "choose_among_rivals"], 1),
    **dict.fromkeys(["dismiss_warnings", "move_seat", "choose_dealer", "add_past_game"], 1),
    **dict.fromkeys(["set_note_and_stake", "set_date", "end_game", "delete_game", "rename"], 1),
    **dict.fromkeys(["set_paper_tallies", "edit_house_rule", "replace_links", "name_table"], 1),
}
