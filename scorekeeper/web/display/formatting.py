"""Small filters that turn a value into text, a class or a picture."""

import segno
from markupsafe import Markup

HUES = 12


def hue(person: int) -> str:
    """The class that gives a person their colour, in every game at the table."""
    return f"hue-{(person - 1) % HUES}"


def ordinal(place: int) -> str:
    return f"{place}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(place, 'th') }"


def grouped(number: int) -> str:
    return f"{number:,}".replace("-", "−")


def qr_code(link: str) -> Markup:
    code = segno.make(link, micro=False)
    return Markup(code.svg_inline(omitsize=True, light="#fff", title="QR code"))
