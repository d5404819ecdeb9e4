"""Refusals. Each holds a sentence fit to show a player."""


class Fault(ValueError):
    """Input that cannot be accepted. `field` names the form field to show it beside."""

    def __init__(self, sentence: str, field: str = "") -> None:
        super().__init__(sentence)
        self.field = field


class UnreadableCards(Fault):
    """Text that is not cards."""


class AmbiguousCards(Fault):
    """Text that could mean two things."""
