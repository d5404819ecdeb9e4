"""Two phones changing a game's rules at once."""

from .rules import OPTIONS, Rules


def as_choices(rules: Rules) -> dict[str, str]:
    """What a table chose to get these rules, as a form holds it."""
    return {"preset": rules.preset, **rules.changed_options()}


def merge_changes(was: Rules, mine: Rules, theirs: Rules) -> tuple[dict[str, str], list[str]]:
    """Their choices with my changes on top, and the options that we both changed differently."""
    before, my_choices, their_choices = map(as_choices, (was, mine, theirs))
    merged, clashes = dict(their_choices), []
    for name in ("preset", *OPTIONS):
        old, new = before.get(name, ""), my_choices.get(name, "")
        if new != old:
            if their_choices.get(name, "") not in (old, new):
                clashes.append(name)
            merged[name] = new
    return merged, clashes
