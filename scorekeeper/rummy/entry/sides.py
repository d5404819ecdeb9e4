"""In a row of everyone's totals, a total for one side leaves the other as it was saved."""

from collections.abc import Mapping

from scorekeeper.rummy.errors import Fault
from scorekeeper.rummy.scoring import Entry
from scorekeeper.rummy.text import signed

from .fields import write_entry


def with_saved_side(typed: Mapping[str, str], saved: Entry | None, name: str) -> Mapping[str, str]:
    blank = [side for side in ("melded", "held") if not typed.get(f"{side}_total", "").strip()]
    if saved is None or len(blank) != 1:
        return typed
    if saved.net is not None and not typed.get("net", "").strip():
        raise Fault(
            f"{name}’s {signed(saved.net)} was saved as a net score, so it has"
            " no other side to keep. Give both totals, or a net score."
        )
    [side] = blank
    kept = {field: text for field, text in write_entry(saved).items() if field.startswith(side)}
    return {**typed, **kept}
