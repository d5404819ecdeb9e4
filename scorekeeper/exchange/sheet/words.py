"""The words and shapes by which a cell says what it is."""

import re
from collections.abc import Iterable

from scorekeeper.rummy.text import DASHES


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


# Each of these matches a whole heading.
HAND = _pattern(r"((hands?|rounds?|deals?|games?) ?(#|no|number)?|#|no|nr|number)[.:]?")
GAME = _pattern(r"(games?|match|session)[ _]?(#|no|number|id)?[.:]?")
PLAYER = _pattern(r"(players?|names?|player[ _]?name|who|teams?):?")
GAP = _pattern(r"(diff(erence)?|margin|lead|gap|spread)[.:]?")
NOTES = _pattern(r"(date|time|dealer|notes?|comments?|remarks?|winner|(went )?out):?")

# This begins a heading that can only be about hands, where HAND's “#” and “No” may number players.
HAND_WORD = _pattern(r"(hand|round)s?\b")
GAME_WORD = _pattern(r"(game|match)\b")

# These match anywhere in a heading. A total row adds up a column with a FIGURE_HEADING too, so a
# matching total does not prove that it is a player's.
_WORD = r"(?<![^\W\d_])({})s?(?![^\W\d_])"
FIGURE_HEADING = _pattern(
    _WORD.format(
        "bonus|penalty|penalties|diff|difference|margin|lead|gap|spread|meld|melded|held|plus"
        "|minus|left|deadwood|bid|trick|card|win|won|score|point|pt|net|minute|duration|stake|pot|paid"
        "|adjustment|bonuses|misdeal|fine|deduct|deduction|mins|length|bet|cent"
        "|rummy|extra|ace|joker|to go|to win|remaining|need|needed|leader|ahead|behind"
    )
)
RUNNING = _pattern(_WORD.format("total|subtotal|tot|sum|running|cumulative|cum|balance|so far"))
NOT_A_NAME = _pattern(
    _WORD.format(
        "id|index|idx|row|no|nr|number|hand|round|deal|game|match|session|table|turn|date|time"
        "|timestamp|week|month|year|dealer|dealt|winner|out|note|comment|total|subtotal|tot"
        "|sum|running|cumulative|cum|balance|average|avg|mean|rank|place|position|count|target"
        "|when|age|unnamed|column|check|highest|lowest"
    )
    # These must be the whole heading, as they can be part of a name.
    + "|^(day|best|high|low|wild|joker|kitty|bank)$"
)

# Each of these matches a row's label.
TOTAL = _pattern(
    r"(grand |final |running |sub-? ?)?(totals?|sum|summe|gesamt|final)( scores?| points)?\W*"
)
ADJUSTMENT = "Adjustment: "  # The app begins an adjustment's label with this.
TAKEN_AWAY = _pattern(r".*\b(penalty|penalties|misdeal|fine|deduct(ion)?)s?\b.*")
PENALTY = _pattern(rf"{TAKEN_AWAY.pattern}|.*\b(adjustments?|bonus(es)?)\b.*")
HELD = _pattern(r"((cards |left )?in hand|held|(cards )?left|deadwood|minus)\W*")
WINNER = _pattern(r"(winners?|won( by)?|who won)\W*")
SUMMARY = _pattern(
    r"(average|avg|mean|median|max(imum)?|min(imum)?|best|worst|high(est)?|low(est)?|rank(ing)?"
    r"|seats?|place|position|winners?|wins|hands won|diff(erence)?|margin|behind|to go)"
    r"( scores?| points| hand| per (hand|round))?\W*"
)
TALLY = _pattern(r"((total |games? )?(wins|won|played|lost|losses)|games)( so far| to date)?\W*")
ANOTHER_GAME = _pattern(r"(game|match) ?#?\d+\b.*|(new|next|second) game\W*|rematch\W*")

# This begins a line that says that the game is over.
FINAL = _pattern(r"(final|finished|ended|place$|(\d+) of \2)\b")
# This begins a line whose date is not the game's, such as “Typed up on” or “Next meeting”.
ABOUT_THE_FILE = _pattern(
    r".{0,30}\b((export|print|sav|creat|updat|generat|download|modifi|edit|typ|copi|enter|add|scann"
    r"|transcrib|import|photograph|check|record|found)ed|written|found|since|born|b(?=\.)"
    r"|rematch on|next|previous|last (game|week|time|meeting))\b"
)
# A title or a label that has one of these words is asked about. A hyphen also matches a space.
_PLAY = """
    win winner winning won beat champion victory result tie draw drew lose losing lost loss low
    fewest least highest disqualified forfeit concede resign quit gave
    over out stop stopped left final last-hand unfinished incomplete continue progress part
    matches record tally standings all-time lifetime overall career history
    point pt minus plus negative bracket parentheses red hole bonus penalty penalties fine deduct
    deduction dock handicap head-start starts-on starts-with double triple treble twice halve half
    hundred thousand tens stake owe
    count include valid ok keep void cancel cancelled scrap scrapped scratch ignore disregard skip
    misdeal mis-deal redeal re-deal redo replay practice practise warm-up abandon crossed struck
    duplicate delete wrong swap swapped mistake error missing column row
    partner partnership pair team couple hands rounds deals best-of hand-game round-game
    hand-match round-match
"""
PLAY = _pattern(
    rf"\b({'|'.join(_PLAY.split()).replace('-', '[- ]')})(e?[sd]|ing|e?rs?|est)?\b"
    r"|\b(not|yet|games(?! night))\b|n['’]t\b"
    r"|\b(five|ten|fifteen|(twen|thir|for|fif)ty|(\d+[- ]|\w+-)(hand|round|deal)"
    r"|\dk|\d ?x|x ?\d)\b|[×$£€¢🏆👑]"
)
LIST_DASH = _pattern(rf"^[{DASHES}] (?=\S)")
A_WORD = _pattern(r"[^\W\d_]{3,}")
SIGNED_FIGURE = _pattern(rf"(?<![\w/.])[{DASHES}+]\d")
PERIOD = _pattern(r"(year|season|month|week)s?\W*")
YEAR = _pattern(r"\b(?:19|20)\d\d\b")
# These may head running totals, as in “Score after each hand”, or stand beside them.
AFTER = _pattern(r"\b(after|each|add(ed|ing)|as we go)\b")
LEAD = _pattern(r"\b(lead|ahead|behind)")
VERSUS = _pattern(r"\b(vs?|versus|against)\b")
UNNAMED_PLAYER = _pattern(r"(player|name) ?\d")
DEALT_OR_OUT = _pattern(r"(deal(er)?s?|dealt( by)?|(who )?(dealt|(went )?out)|date|time)\W*")
PLACES = _pattern(r"(rank(ing)?|place|position)\W*")
TO_GO = _pattern(r"to go\b.*")
# People write these in place of a score.
SCORE_WORD = _pattern(r"drop(ped)?|out|won|win|lost|rummy|nil|zero|bust|scoot|pass(ed)?")
DIVIDER = _pattern(r"[-=_:+ ]{3,}|```\w*")  # This is a line across a plain-text table.
_HAND_WORD = "hand|round|deal|game|rnd|rd|r|h|runde|ronde|ronda|manche|mano|spiel"
_HAND_NUMBER = _pattern(
    rf"(?:{_HAND_WORD})?[ _.]*#? ?(\d{{1,4}})(?:[.,]0+|st|nd|rd|th)?(?: (?:{_HAND_WORD}))?[.:)]?"
)
_WEEKDAY = "(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?"
_IN_WORDS = _pattern(
    rf"(({_HAND_WORD}) )?(one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|first"
    r"|second|third|fifth|eighth|ninth|twelfth|last|(four|six|seven|ten|eleven)th|\w+teen(th)?"
    rf"|(?-i:[IVX]+)|{_WEEKDAY})( ({_HAND_WORD}))?[.:]?"
)
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = f"({'|'.join(MONTHS)})"
# With dashes, only figures that could be a date are taken for one, since 45-10-5 is a sum.
_WHEN = _pattern(
    rf"({_WEEKDAY},? )?(\d{{1,4}}(?P<mark>[/.])\d\d?(?P=mark)\d|\d{{4}}-\d\d?-\d|\d\d?:\d\d"
    rf"|[0-3]?\d-[0-3]?\d-\d\d|[0-3]?\d(st|nd|rd|th)?[-./ ]+{_MONTH}"
    rf"|{_MONTH}[a-z]*\.? \d\d?(st|nd|rd|th)?,? \d{{4}})"
)
_FIGURE = _pattern(rf"[{DASHES}+('=\"$£€ ]*\d")
_SEAT_AND_NAME = _pattern(r"(\d\d?)(?:st|nd|rd|th)?[-.): ]+([^\W\d].*)")


def hand_number(label: str) -> int | None:
    match = _HAND_NUMBER.fullmatch(label)
    return int(match[1]) if match else None


def is_a_hand_in_words(label: str) -> bool:
    return bool(_IN_WORDS.fullmatch(label))


def are_hands_in_words(labels: list[str]) -> bool:
    """Whether all of these are labels such as One, Second, III or Monday."""
    return len(labels) > 1 and all(map(is_a_hand_in_words, labels))


def is_date(cell: str) -> bool:
    """Whether the cell begins with a date or a time of day."""
    return bool(_WHEN.match(cell))


def is_like_a_score(cell: str) -> bool:
    """Whether the cell begins like a number.

    A mistyped score must be refused, not skipped as words.
    """
    return bool(_FIGURE.match(cell)) and not is_date(cell)


def is_dash(cell: str) -> bool:
    return len(cell) == 1 and cell in DASHES


def could_be_name(label: str) -> bool:
    return hand_number(label) is None and not (
        is_like_a_score(label) or is_date(label) or is_dash(label)
    )


def counts_in_order(labels: list[str]) -> bool:
    """Whether these count from 0 or 1, upwards or downwards."""
    numbers = [hand_number(label) for label in labels]
    counts = [list(range(first, first + len(labels))) for first in (0, 1)]
    return bool(labels) and (numbers in counts or numbers[::-1] in counts)


def could_be_seats(numbers: list[int | None]) -> bool:
    """Whether these could be the players' seats or ranks, in any order."""
    return all(number is not None and number <= len(numbers) for number in numbers)


def without_seats(labels: list[str]) -> list[str]:
    """Drops the numbers from a list such as “1. Ann” and “2. Bob”, but not from “4 Aces”."""
    found = [_SEAT_AND_NAME.fullmatch(label) for label in labels]
    if not could_be_seats([int(match[1]) for match in found if match]):
        return labels
    return [match[2] if match else label for match, label in zip(found, labels, strict=True)]


def without_summaries(labels: Iterable[str]) -> list[str]:
    """Leaves out blanks, and labels such as Total and Average."""
    return [
        label
        for label in labels
        if label and not (TOTAL.fullmatch(label) or SUMMARY.fullmatch(label))
    ]
