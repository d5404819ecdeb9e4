"""Saving as a phone's scripts do: changes go into an outbox, which is then sent whole."""

import secrets
import time


def new_id():
    return f"c{secrets.token_hex(7)}"


def fields_for(entry):
    """An entry is a net score, a pair of melded and held cards, or its fields."""
    if isinstance(entry, int):
        return {"net": str(entry)}
    return entry if isinstance(entry, dict) else {"melded": entry[0], "held": entry[1]}


def describe(seat):
    return {name: seat[name] for name in ("id", "name", "person", "team")}


class Outbox:
    """A phone that has seen the game as it is now, and sees it again only when it sends."""

    def __init__(self, game, minutes_ago=0):
        self.phone, self.table = game.phone, game.table
        self.changes, self.minutes_ago = [], minutes_ago
        self._see(game.get("/live").json)

    def _see(self, reply):
        self.reply = reply
        if reply["live"]:
            self.snapshot = snapshot = reply["live"]["snapshot"]
            self.game, self.seats = snapshot["number"], snapshot["seats"]
            self.after, self.number = snapshot["next"]["id"] - 1, snapshot["next"]["number"]
            self.to_come = list(snapshot["next"]["deals"])

    def _append(self, kind, **change):
        now = (time.time() - 60 * self.minutes_ago) * 1000
        self.changes.append({"kind": kind, "id": new_id(), "at": now, **change})
        self.changes[-1]["stamp"] = self.snapshot["stamp"]
        return self.changes[-1]

    def _describe_hand(self, hand, **more):
        players = [describe(seat) for seat in self.seats if seat["id"] in hand["players"]]
        return {"players": players, "rules": hand["rules"], **more}

    def deal(self, *entries):
        """Deals the next hand, with an entry or None for each seat, and returns it."""
        dealt = self.to_come.pop(0) if self.to_come[1:] else self.to_come[0]
        hand = self._describe_hand(dealt, id=new_id(), after=self.after, number=self.number)
        self.after, self.number = hand["id"], self.number + 1
        self.enter(hand, *entries)
        return hand

    def enter(self, hand, *entries, **more):
        """Enters or corrects a hand that `deal` returned, or a saved hand by its number."""
        versions = {}
        if isinstance(hand, int):
            [saved] = [each for each in self.snapshot["hands"] if each["number"] == hand]
            versions = {int(seat): names[0] for seat, names in saved["versions"].items()}
            hand = self._describe_hand(saved, id=saved["id"], number=hand)
        for change in self.changes:
            if change["kind"] == "entry" and change["hand"]["id"] == hand["id"]:
                versions[change["player"]["id"]] = change["id"]
        for seat, entry in zip(self.seats, entries, strict=False):
            if entry is not None:
                label = {"game": self.game, "hand": hand, "player": describe(seat)}
                replaces = versions.get(seat["id"], 0)
                self._append("entry", **label, replaces=replaces, fields=fields_for(entry), **more)
        return self

    def start(self, *names, **more):
        """Starts the next game, which is a rematch if no names are given."""
        people = {person["name"]: person["person"] for person in self.snapshot["people"]}
        names = names or [seat["name"] for seat in self.seats]
        last = {seat["name"]: seat["id"] for seat in self.seats}
        self.seats = [
            {"id": at, "name": name, "person": people.get(name, 0), "team": at}
            | {"lastSeat": last.get(name, 0)}
            for at, name in enumerate(names, 1)
        ]
        rules = self.snapshot["newGame"]
        start = self._append(
            "start",
            after=self.game,
            afterHands=self.number - 1,
            players=self.seats,
            rules=rules["rules"],
            **more,
        )
        self.game, self.after, self.number = start["id"], 0, 1
        players = range(1, len(names) + 1)
        self.to_come = [{"players": players, "rules": rules["dealtRules"][str(len(names))]}]
        return self

    def drop(self, hand):
        entries = [c for c in self.changes if c["kind"] == "entry" and c["hand"] is hand]
        self._append("drop", changes=[entry["id"] for entry in entries])
        return self

    def drop_start(self):
        [start] = [change for change in self.changes if change["kind"] == "start"]
        self.game = start["after"]
        self._append("drop", changes=[start["id"]])
        return self

    def post(self, **more):
        """Sends everything, as if the reply were then lost."""
        body = {"changes": self.changes, "showing": self.game, "now": time.time() * 1000}
        headers = {"X-CSRFToken": self.phone.csrf, "Accept": "application/json"}
        response = self.phone.client.post(
            self.table + "/outbox?follow", json=body | more, headers=headers
        )
        assert response.status_code == 200, response.text
        return response.json

    def send(self):
        self._see(self.post())
        self.changes = []
        return self

    @property
    def is_told_of_a_question(self):
        return "to-answer" in self.reply["live"]["parts"]["next"]
