"""Two to four phones play on and off the network, while the table changes things on plain forms."""

import re
from collections import Counter
from random import Random

from scorekeeper.storage.database import db
from scorekeeper.storage.models import Model as Stored
from tests.helpers.phones import Phone, fields_of, page
from tests.helpers.questions import Question
from tests.sync.walk.model import STEP, Found, Made, Model, mark_of

NAMES = ["Ann", "Bob", "Cy", "Dee", "Eve"]
# How often each is tried.
MOVES = {
    **{"enter_hand": 10, "enter_one": 6, "enter_on_two_phones": 3, "correct": 3, "next_game": 4},
    **{"poll": 6, "change_network": 9, "reload": 2, "drop": 2, "answer": 7, "undo_answer": 1},
    **dict.fromkeys(["sit_out", "join", "reseat", "change_rules", "delete_hand", "end_game"], 1),
    **{"rematch_on_a_form": 1, "delete_game": 0.4, "back_up": 0.6, "restore": 0.6},
    **{"choose_game": 4, "move_stranded": 4},
}


def marks_in(hand):
    return {mark_of(player["score"]) for player in hand["players"] if player["score"] is not None}


def marks_shown(element):
    return {mark_of(int(figure.text)) for figure in element.select(".figure")}


class ScriptedPhone:
    def __init__(self, number, scripts, game):
        self.number, self.scripts, self.table = number, scripts, game.table
        self.browser = Phone(game.phone.app)
        self.network = "up"
        self.lost_replies = 0
        self.load(is_new=True)

    def load(self, is_new=False):
        """With no network it gets the page that it had, as from a cache."""
        if self.network != "down":
            address = self.browser.get(self.table).location
            response = self.browser.get(address + "/live")
            live, release = response.json["live"], response.headers["Scorekeeper"]
            self.page = {"snapshot": live["snapshot"], "release": release}
        self.do("open", isNew=is_new, home=self.table, token=self.browser.csrf, **self.page)

    def do(self, action, **details):
        self.view = self.scripts.run(action, self._carry, phone=self.number, **details)
        if self.view["leftFor"] and self.network != "down":
            self.load()

    def _carry(self, request):
        if self.network == "down":
            return None
        response = self.browser.client.open(
            request["address"],
            method=request["method"],
            data=request.get("body"),
            headers=request["headers"],
        )
        assert response.status_code in (200, 204), response.text
        self.lost_replies += self.network == "deaf" and request["method"] == "POST"
        return None if self.network == "deaf" else response

    @property
    def hand(self):
        return self.view["hands"][self.view["current"]]


class Walk:
    def __init__(self, app, scripts, seed):
        self.random, self.app, self.model = Random(seed), app, Model()
        self.host = Phone(app)
        game = self.host.start(NAMES[: self.random.choice([2, 3])], target=9999)
        self.table = game.table
        count = self.random.choice([2, 3, 4])
        self.phones = [ScriptedPhone(at, scripts, game) for at in range(count)]
        self.backup = None
        self.twins = set()  # These marks were entered on two phones.
        self.log, self.seen = [], Counter()

    def step(self):
        [move] = self.random.choices(list(MOVES), list(MOVES.values()))
        self.phone = self.random.choice(self.phones)
        self.log.append(f"{move} {self.phone.number} ({self.phone.network})")
        getattr(self, move)()
        self.check()

    def finish(self):
        """Every phone comes back, and every question is answered."""
        for phone in self.phones:
            phone.network = "up"
            phone.do("look")
            assert not phone.view["unsent"], "An outbox did not empty."
        self.check()
        for _ in range(400):
            if not self.waiting():
                break
            self.answer()
        assert not self.waiting(), "A question could not be answered."
        self.check()
        for phone in self.phones:
            phone.do("look")
            assert phone.view["totals"] == self.games()[phone.view["game"]]["totals"]
            self.seen["lost replies"] += phone.lost_replies

    # What the server holds, as its public pages show it.

    def games(self):
        numbers = [game["number"] for game in self.host.get(self.table + ".json").json["games"]]
        return {n: self.host.get(f"{self.table}/games/{n}.json").json for n in numbers}

    def saved(self):
        return [
            (mark_of(entry["points"]), Found(number, hand["number"], names[entry["seat"]]))
            for number, game in self.games().items()
            for names in [{player["seat"]: player["name"] for player in game["players"]}]
            for hand in game["hands"]
            for entry in hand["entries"]
        ]

    def waiting(self):
        response = self.host.get(self.table + "/waiting")
        if response.status_code == 303:
            return set()
        assert page(self.host.get(self.address())).select(".to-answer")
        return marks_shown(page(response))

    def check(self):
        unsent = {mark_of(points) for phone in self.phones for points in phone.view["unsent"]}
        self.model.check(self.saved(), self.waiting(), unsent)

    def address(self):
        return self.host.get(self.table).location

    # What a phone does.

    def _save(self, phone, hand_at, player_at, mark=None):
        hand = phone.view["hands"][hand_at]
        player = hand["players"][player_at]
        if player["score"] is not None:
            self.model.given_up.add(mark_of(player["score"]))
        if mark is None:
            mark = len(self.model.made) + 1
            others = [marks_in(other) for other in phone.view["hands"] if other is not hand]
            made = Made(player["name"], phone.view["game"], marks_in(hand), set().union(*others))
            self.model.made[mark] = made
            if (made.beside | made.apart) & self.model.changed_game:
                self.model.changed_game.add(mark)  # It goes where the table put the hand before it.
        self.log.append(f"  {mark} for {player['name']}, {phone.view['game']}/{hand['number']}")
        fields, points, held = {"net": str(mark * STEP)}, mark * STEP, None
        if mark % 4 == 0:  # New rules would score these cards differently.
            fields = {"melded": "7 8 9", "melded_amount": str(points)}
            points, held = points + hand["sevenToNine"], 0
        entry = {"fields": fields, "points": points, "heldPoints": held, "emptyHanded": None}
        phone.do("save", hand=hand_at, player=player_at, entry=entry)
        return mark

    def enter_one(self):
        """Returns the mark, or None if the phone offers no hand."""
        phone = self.phone
        if phone.view["state"] == "over":
            return None
        waiting = [at for at, each in enumerate(phone.hand["players"]) if each["score"] is None]
        return self._save(phone, phone.view["current"], self.random.choice(waiting))

    def enter_hand(self):
        number = self.phone.hand["number"]
        for _ in self.phone.hand["players"]:
            if self.phone.hand["number"] == number:
                self.enter_one()

    def enter_on_two_phones(self):
        """Two phones that show the same scores are cut off, and both enter the same hand."""
        first, second = self.random.sample(self.phones, 2)
        for phone in (first, second):
            phone.network = "up"
            phone.do("look")
        first.do("look")
        if first.view != second.view or first.view["state"] == "over" or marks_in(first.hand):
            return
        first.network = second.network = "down"
        at = first.view["current"]
        for player in range(len(first.hand["players"])):
            self.twins.add(self._save(second, at, player, self._save(first, at, player)))
        self.seen["hands entered twice"] += 1

    def correct(self):
        entered = [
            (hand_at, player_at)
            for hand_at, hand in enumerate(self.phone.view["hands"])
            for player_at, player in enumerate(hand["players"])
            if player["score"] is not None
        ]
        if entered:
            self._save(self.phone, *self.random.choice(entered))

    def drop(self):
        view = self.phone.view
        if unsent := [at for at, hand in enumerate(view["hands"]) if hand["isUnsent"]]:
            at = self.random.choice(unsent)
            self.model.given_up |= marks_in(view["hands"][at]) & set(map(mark_of, view["unsent"]))
            self.phone.do("drop", hand=at)

    def next_game(self):
        if self.phone.view["state"] in ("over", "unsure"):
            seats = self.phone.view["seats"]
            others = self.random.sample(NAMES, self.random.choice([2, 3]))
            self.seen["games started offline"] += self.phone.network != "up"
            self.phone.do("start", names=self.random.choice([seats, seats, others]))

    def poll(self):
        self.phone.do("look")

    def change_network(self):
        self.phone.network = self.random.choice(["up", "up", "down", "down", "deaf"])
        self.phone.do("look")

    def reload(self):
        self.phone.load()

    # What anyone does on the server's own pages.

    def answer(self):
        """Answers the first question through to its end, or puts it off halfway."""
        response = self.host.get(self.table + "/waiting")
        on_sheet = {mark for mark, _ in self.saved()}
        while response.status_code != 303:
            asked = Question(self, response)
            self.seen[re.sub(r"\d+", "N", asked.form.h2.text)] += 1
            response = self._answer(asked, on_sheet)
            assert response.status_code in (303, 422), response.text
            if self.random.random() < 0.1:
                return

    def _answer(self, asked, on_sheet):
        versions = asked.form.select(".version")
        new = set().union(*(marks_shown(each) for each in versions if "Saved" not in each.text))
        buttons = [b for b in asked.form.select("button") if b.text.strip()]
        if likely := [b for b in buttons if "same scores" in b.text]:
            buttons = likely
        elif new & (on_sheet | self.twins):  # Nobody calls it another hand if it is there twice.
            buttons = [b for b in buttons if b.get("name") != "place"]
        button = self.random.choice(buttons + [b for b in buttons if b.get("name") != "discard"])
        pressed = {button["name"]: button["value"]} if button.has_attr("name") else {}
        self.log.append(f"  {button.text.strip()}: {new}")
        for row in () if pressed else asked.form.select("fieldset"):
            if radios := row.select("[type=radio]"):
                pressed[radios[0]["name"]] = self.random.choice(radios)["value"]
        for row in asked.form.select("fieldset"):
            if chosen := pressed.get(row_field(row)):
                for version in row.select(".version"):
                    if ("Saved" in version.text) == chosen.startswith(("sent", "in")):
                        self.model.given_up |= marks_shown(version)
        if "discard" in pressed:
            self.model.given_up |= new
        if button.get("name", "").startswith("who-"):
            was, now = button.text.strip().split(" is ")
            self.model.given_to |= {(m, now) for m in new if self.model.made[m].name == was}
        if "place" in pressed:
            self.model.moved |= dict.fromkeys(new, len(self.log))
            if "game" in button.text:
                self.model.changed_game |= marks_shown(asked.page)
        return self.host.client.post(asked.form["action"], data=fields_of(asked.form) | pressed)

    def undo_answer(self):
        changes = page(self.host.get(self.table + "/changes"))
        if form := changes.select_one("li:-soup-contains('waiting hand') form"):
            response = self.host.client.post(form["action"], data=fields_of(form))
            self.seen["answers undone"] += response.status_code == 303

    def choose_game(self):
        if form := page(self.host.get(self.address())).select_one(".which-game"):
            action = self.random.choice(form.select("button"))["formaction"]
            chosen = self.host.client.post(action, data=fields_of(form)).location
            assert not page(self.host.get(chosen)).select(".which-game")
            self.seen["games chosen"] += 1

    def move_stranded(self):
        if form := page(self.host.get(self.address())).select_one(".stranded-hands"):
            self.log.append(f"  {marks_shown(form)}")
            self.model.moved |= dict.fromkeys(marks_shown(form), len(self.log))
            self.model.changed_game |= marks_shown(form)
            response = self.host.client.post(form["action"], data=fields_of(form) | {"move": ""})
            assert response.status_code == 303, response.text
            self.seen["hands moved"] += 1

    def _post(self, path, **fields):
        """The app may refuse, as it would a player."""
        response = self.host.post(self.address() + path, **fields)
        assert response.status_code in (303, 404, 422)

    def sit_out(self):
        self._post("/player", seat=self.random.choice([1, 2, 3]), move="sit-out")

    def join(self):
        self._post("/players", name=self.random.choice(NAMES))

    def reseat(self):
        self._post("/player", seat=1, to=2)

    def change_rules(self):
        values = self.random.choice(["", "5-10-15"])
        self._post("/options", values=values, target=self.random.choice([4000, 9999]))

    def end_game(self):
        self._post("/end")

    def rematch_on_a_form(self):
        self._post("/rematch")

    def _give_up_what_goes(self, change):
        before = {mark for mark, _ in self.saved()} | self.waiting()
        change()
        self.model.given_up |= before - {mark for mark, _ in self.saved()} - self.waiting()

    def delete_hand(self):
        self._give_up_what_goes(lambda: self._post(f"/hands/{self.random.randint(1, 3)}/delete"))

    def delete_game(self):
        if len(self.games()) > 1:
            self._give_up_what_goes(lambda: self._post("/delete"))

    def back_up(self):
        with self.app.app_context(), db.engine.connect() as connection:
            self.backup = {
                table: connection.execute(table.select()).mappings().all()
                for table in Stored.metadata.sorted_tables
            }

    def restore(self):
        def put_back():
            with self.app.app_context(), db.engine.begin() as connection:
                for table in reversed(self.backup):
                    connection.execute(table.delete())
                for table, rows in self.backup.items():
                    if rows:
                        connection.execute(table.insert(), rows)

        if self.backup:
            self._give_up_what_goes(put_back)
            self.seen["restores"] += 1


def row_field(row):
    control = row.select_one("[name]")
    return control["name"] if control else None
