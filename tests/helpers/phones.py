"""Using the pages as a browser without JavaScript does."""

import io

from bs4 import BeautifulSoup

from tests.helpers.games import NAMES
from tests.helpers.outbox import Outbox


def page(response):
    return BeautifulSoup(response.text, "html.parser")


def words(response, selector="main"):
    return " ".join(" ".join(part.text.split()) for part in page(response).select(selector))


def fields_of(form):
    """What a browser would send for a form as it stands."""
    fields = {}
    for field in form.select("input[name], textarea[name], select[name]"):
        if field.name == "textarea":
            value = field.text.removeprefix("\r").removeprefix("\n")
        elif field.name == "select":
            value = (field.select_one("[selected]") or field.option)["value"]
        elif field.get("type") in ("checkbox", "radio", "file") and not field.has_attr("checked"):
            continue
        else:
            value = field.get("value", "on" if field.get("type") == "checkbox" else "")
        fields.setdefault(field["name"], []).append(value)
    return fields


class Form:
    def __init__(self, phone, response, selector):
        self.phone = phone
        self.selector = selector
        self.page = page(response)
        element = self.page.select_one(selector)
        self.action = element.get("action") or response.request.path
        self.fields = fields_of(element)

    def send(self, **typed):
        return self.phone.client.post(self.action, data=self.fields | typed)

    def tap(self, name, value="", **typed):
        """Press a button that sends the form as a query, and give the form that comes back."""
        buttons = self.page.select(f"button[formmethod=get][name={name}]")
        assert value in [button.get("value", "") for button in buttons]
        response = self.phone.get(self.action, query_string=self.fields | typed | {name: value})
        return Form(self.phone, response, self.selector)


class Phone:
    def __init__(self, app):
        self.app = app
        self.client = app.test_client()
        self.get = self.client.get
        self.csrf = self.form("/new").fields["csrf_token"][0]

    def form(self, path, selector="form"):
        return Form(self, self.get(path), selector)

    def post(self, path, **fields):
        return self.client.post(path, data={"csrf_token": self.csrf, **fields})

    def start(self, players=2, **options):
        names = NAMES[:players] if isinstance(players, int) else players
        response = self.post("/new", **{f"players-{n}": v for n, v in enumerate(names)}, **options)
        return self.at(response)

    def at(self, response):
        assert response.status_code == 303, words(response)
        path = response.location
        return Game(self, path if "/games/" in path else self.get(path).location)

    def upload(self, data, path="/import", **fields):
        return self.post(path, file=(io.BytesIO(data), "upload"), **fields)


class Game:
    def __init__(self, phone, path):
        self.phone, self.path, self.table = phone, path, path.split("/games")[0]

    def on_another_phone(self):
        return Game(Phone(self.phone.app), self.path)

    def shared(self):
        """Opens the scoreboard on this phone and on a second one."""
        for game in (self, self.on_another_phone()):
            game.get()
        return self

    def get(self, path=""):
        return self.phone.get(self.path + path)

    def post(self, path, **fields):
        return self.phone.post(self.path + path, **fields)

    def do(self, path, **fields):
        response = self.post(path, **fields)
        assert response.status_code == 303, words(response)

    def form(self, hand, seat):
        return self.phone.form(f"{self.path}/hands/{hand}/edit", f"form[data-seat='{seat}']")

    def enter(self, hand, seat, **typed):
        return self.form(hand, seat).send(**typed)

    def play(self, *hands):
        """Saves new hands as a phone does, one entry at a time.

        Each hand has, for each seat, a net score, a pair of melded and held cards, or None.
        """
        outbox = Outbox(self)
        for entries in hands:
            outbox.deal(*entries)
        for change in list(outbox.changes):
            outbox.changes = [change | {"sawEnd": True}]
            outbox.reply = outbox.post()
        assert not outbox.is_told_of_a_question
        return self

    def undo(self, back=0):
        forms = page(self.phone.get(self.table + "/changes")).select(".changes form")
        return self.phone.client.post(forms[back]["action"], data=fields_of(forms[back]))

    @property
    def json(self):
        return self.get(".json").json

    @property
    def totals(self):
        return self.json["totals"]

    @property
    def dealer(self):
        return words(self.get(), ".deal a").removesuffix(" deals")
