"""Answering the questions about hands that wait on the server."""

from tests.helpers.phones import fields_of, page, words


def points(game):
    return [[entry["points"] for entry in hand["entries"]] for hand in game.json["hands"]]


def nothing_waits(game):
    return game.phone.get(game.table + "/waiting").status_code == 303


class Question:
    """The first question, as a phone shows it."""

    def __init__(self, game, response=None):
        self.game = game
        response = response or game.phone.get(game.table + "/waiting")
        assert response.status_code != 303, "No hand is waiting."
        self.page = page(response)
        self.form = self.page.select_one("#question")
        self.text = words(response)

    @property
    def buttons(self):
        return [button.text.strip() for button in self.form.select("button") if button.text.strip()]

    def radio(self, seat, title):
        radios = self.form.select(f"[name=seat-{seat}]")
        [radio] = [each for each in radios if title in each.parent.text]
        return {radio["name"]: radio["value"]}

    def send(self, label, **fields):
        buttons = [b for b in self.form.select("button") if b.text.strip().startswith(label)]
        [button] = [b for b in buttons if b.text.strip() == label] or buttons
        pressed = {button["name"]: button["value"]} if button.has_attr("name") else {}
        data = fields_of(self.form) | pressed | fields
        return self.game.phone.client.post(self.form["action"], data=data)

    def answer(self, label, **fields):
        response = self.send(label, **fields)
        assert response.status_code == 303, words(response)

    def leads_to(self, label, **fields):
        """Gives an answer that brings up a further question about the same hand."""
        return Question(self.game, self.send(label, **fields))


def games_offered(game):
    """The answers to “Which game are you playing?” on a game's scoreboard."""
    buttons = page(game.get()).select(".which-game button")
    return [" ".join(button.text.split()) for button in buttons]


def play_on_in(game, asked_in=None):
    form = page((asked_in or game).get()).select_one(".which-game")
    action = form.select_one(f"[formaction^='{game.path}/']")["formaction"]
    assert game.phone.client.post(action, data=fields_of(form)).location == game.path
