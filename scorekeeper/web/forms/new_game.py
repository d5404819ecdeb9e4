"""A new game's players, seats and rules."""

from collections.abc import Mapping
from typing import Any

from wtforms import FieldList, HiddenField, SelectMultipleField, StringField, ValidationError

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.model import Game
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.text import name_key, read_name, tidy
from scorekeeper.rummy.variants import MAX_PLAYERS

from .base import ParsedField, tick_field
from .rules import RulesForm, stake_field

_USUAL_TARGETS = (300, 500, 1000)


class GameForm(RulesForm):
    """Once it validates, `names` is the players, clockwise.

    `order` and `dealer` name a ticked person by their id, and a typed one by their field's name.
    Anyone who is not in `order` comes after it, with the ticked before the typed.
    """

    people = SelectMultipleField(choices=[], validate_choice=False)
    players = FieldList(StringField(), min_entries=MAX_PLAYERS, max_entries=2 * MAX_PLAYERS)
    order = SelectMultipleField(choices=[], validate_choice=False)
    dealer = StringField()
    partners = tick_field("Play as partners, sitting opposite")
    stake = stake_field(ParsedField)
    stamp = HiddenField()

    def __init__(self, *args: Any, known: Mapping[int, str] | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.known = {str(person): name for person, name in (known or {}).items()}
        self._seated: dict[str, str] = {}

    def validate_people(self, people: SelectMultipleField) -> None:
        if any(key not in self.known for key in people.data or ()):
            self.form_errors.append(
                "Someone who was ticked has just been removed, or merged with another person."
                " Check who is playing."
            )

    def validate_players(self, players: "FieldList[StringField]") -> None:
        chosen = {key: self.known[key] for key in self.people.data or () if key in self.known}
        for player in players:
            if tidy(player.data or ""):
                try:
                    chosen[player.name] = read_name(player.data or "", chosen.values())
                except InputError as error:
                    player.errors = [str(error)]
                    raise ValidationError(str(error)) from error
        if len(chosen) > MAX_PLAYERS:
            raise ValidationError(f"A game takes up to {MAX_PLAYERS} players.")
        in_order = (*(self.order.data or ()), *chosen)
        self._seated = {key: chosen[key] for key in in_order if key in chosen}

    @property
    def names(self) -> list[str]:
        return list(self._seated.values())

    @property
    def first_dealer(self) -> int:
        """The dealer's seat number. The first seat deals unless another was chosen."""
        return next((at for at, key in enumerate(self._seated, 1) if key == self.dealer.data), 1)

    def describes(self, game: Game) -> bool:
        """Whether a game is all that this form asks for."""
        seated = [name_key(seat.name) for seat in game.seats]
        partners = bool(self.partners.data or self.rules.variant.partners)
        chosen = (list(map(name_key, self.names)), self.rules, partners, self.stake.value)
        same_dealer = not self.dealer.data or self.first_dealer == game.seat[game.dealer].number
        return same_dealer and chosen == (seated, game.rules, game.partners, game.stake)

    def target_choices(self) -> list[tuple[str, str]]:
        """Returns the targets to offer. The variant's own way of ending is sent as a blank."""
        own: Rules = self.rules_so_far(without="target")
        chosen = self.rules_so_far().target
        targets = {*_USUAL_TARGETS, *filter(None, (own.target, chosen))}
        offered = [("" if n == own.target else str(n), f"{n:,}") for n in sorted(targets)]
        if own.target:
            return offered
        # A number of hands that the table has set would clash with a target.
        return [("", own.goal), *([] if self.hands.data else offered)]
