"""What each tap on the Our card values screen does to the rules form.

A tap sends the form back as a query, so the screen needs no script and Back undoes the tap.
"""

from werkzeug.datastructures import MultiDict

from scorekeeper.rummy.option_text import MAX_SPECIAL_CARDS
from scorekeeper.rummy.options import OPTIONS

# These options are edited by tapping a picture, and all others in the sections below the pictures.
PICTURED = [*(name for name, option in OPTIONS.items() if option.card), "special", "wild"]
SPECIAL_KEYS = [f"special-{at}" for at in range(MAX_SPECIAL_CARDS)]
_SUGGESTED = {"Q♠": 40, "J♦": 20, "7": 20, "K♥": 25}


def after_tap(sent: MultiDict[str, str]) -> MultiDict[str, str]:
    """Returns the form's fields after the tapped button has had its effect.

    `edit` names the open card.
    """
    fields = sent.copy()
    editing = sent.get("editing", "")
    specials = [part.strip() for part in sent.get("special", "").split(",") if part.strip()]
    if editing in SPECIAL_KEYS and "special_rank" in sent:
        at = SPECIAL_KEYS.index(editing)
        card = sent["special_rank"] + sent.get("special_suit", "")
        points = sent.get("pick") or sent.get("special_points", "")
        specials[at : at + 1] = [] if "remove" in sent else [f"{card} {points}"]
        fields["special"] = ", ".join(specials)
    elif editing in OPTIONS and ("pick" in sent or "remove" in sent):
        fields[editing] = sent.get("pick", "")
    if "add_special" in sent and len(specials) < MAX_SPECIAL_CARDS:
        taken = {part.split()[0] for part in specials}
        card = next(card for card in _SUGGESTED if card not in taken)
        fields["special"] = ", ".join([*specials, f"{card} {_SUGGESTED[card]}"])
        fields["edit"] = SPECIAL_KEYS[len(specials)]
    if "reset" in sent:
        for name in PICTURED:
            fields[name] = ""
    elif "remove" not in sent:
        fields.setdefault("edit", editing)
    return fields
