"""What a doubt shows for each player: their entry as it was sent, beside any other version."""

from collections.abc import Sequence

from scorekeeper.rummy.game.model import Hand

from .comparing import ReadEntry, read_for
from .doubts import PlayerRow, Version
from .sent import Place, SentHand, game_as_sent, read_all


def rows_as_entered(sent: SentHand) -> list[PlayerRow]:
    """Shows the entries as their sender had them, for a doubt that is about the whole hand."""
    game = game_as_sent(sent)
    reads = [read_for(game.next_hand, sent.seat_in(game, e.player), e) for e in sent.whole_deal]
    return [
        PlayerRow(read.sent, read.name, [sent_version(read, game.next_hand, reads)])
        for read in reads
    ]


def beside_saved(row: PlayerRow, sent: SentHand, place: Place) -> PlayerRow:
    seat = sent.seat_in(place.game, row.sent.player)
    if not seat or seat.id not in place.hand.entries:
        return row
    return row._replace(versions=[saved_version(place.hand, seat.id), *row.versions])


def under_both_rules(sent: SentHand, earlier: Place, now: Place) -> list[PlayerRow]:
    before, after = read_all(sent, earlier), read_all(sent, now)
    return [
        PlayerRow(
            old.sent,
            old.name,
            [
                sent_version(old, earlier.hand, before)._replace(title="As entered"),
                sent_version(new, now.hand, after)._replace(title="New rules"),
            ],
        )
        for old, new in zip(before, after, strict=True)
    ]


def sent_version(read: ReadEntry, hand: Hand, reads: Sequence[ReadEntry]) -> Version:
    """Scores an entry beside the others that were sent, since going out may add to it."""
    if not read.entry:
        return Version("New")
    entries = {each.seat.id: each.entry for each in reads if each.seat and each.entry}
    seat = read.seat.id if read.seat else -1
    return Version("New", read.entry, hand.with_entries(entries | {seat: read.entry}).scores[seat])


def saved_version(hand: Hand, seat: int) -> Version:
    return Version("Saved", hand.entries.get(seat), hand.scores.get(seat))
