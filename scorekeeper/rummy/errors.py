"""The errors that refuse a user's input. Each message is a sentence fit to show a player."""


class InputError(ValueError):
    """Input that cannot be accepted. `field` names the form field to show it beside."""

    def __init__(self, sentence: str, field: str = "") -> None:
        super().__init__(sentence)
        self.field = field


class UnreadableCards(InputError):
    """Text that is not cards."""


class AmbiguousCards(InputError):
    """Text that could mean two things."""
