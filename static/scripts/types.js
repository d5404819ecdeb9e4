// The shapes that the scripts share. Only the type checker reads this file.

/**
 * An entry's form fields: those in rummy/entry/fields.py, with `playing` and `confirm`.
 * A missing one is blank.
 * @typedef {Record<string, string>} Fields
 */

/**
 * One player's part in one hand.
 * @typedef {object} Entry
 * @property {Fields} fields
 * @property {number | null} points Melded less held, or the net score, before any bonus.
 *   Null when only the server can read the fields.
 * @property {number | null} heldPoints Null for a net score.
 * @property {boolean | null} emptyHanded Null where the entry does not say.
 */

/**
 * @typedef {object} Seat
 * @property {number} id
 * @property {number} number Its place at the table, from 1, as used in addresses.
 * @property {number} person
 * @property {number} team Seats on one team share a total.
 * @property {string} name
 * @property {string} hue The class that gives the person their colour.
 */

/**
 * A seat in one hand.
 * @typedef {object} Player
 * @property {Seat} seat
 * @property {Entry | null} entry The unsent one if there is one, or else the saved one.
 * @property {number | null} score The entry's points in this hand, with any bonus.
 * @property {boolean} waiting Has no entry, or one that is still being played.
 * @property {number} revision Of the saved entry that `entry` is, or replaces.
 * @property {number} totalWithout The team's total, leaving this hand out.
 */

/**
 * A hand as this phone knows it: saved, unsent, or yet to be entered.
 * @typedef {object} Hand
 * @property {number} id
 * @property {number} number
 * @property {Seat} dealer
 * @property {Player[]} players Clockwise, without anyone who sits out.
 * @property {boolean} complete
 * @property {boolean} everyoneStillPlaying Scored turn by turn, and nobody has finished.
 * @property {boolean} turnByTurn Scored turn by turn, and somebody has yet to finish.
 * @property {number | null} saidOut The table's answer to who went out: a seat, or 0 for nobody.
 * @property {string} rules As a query string, which the server reads back.
 * @property {any} values The server's table of card values under those rules.
 */

/**
 * What the entry screen is open on.
 * @typedef {object} Opened
 * @property {Hand} hand
 * @property {Player} player
 * @property {"hand" | "player" | null} missing What the game has lost since the pad opened.
 * @property {boolean} playing Adding melds, turn by turn.
 * @property {boolean} reloaded The page was only reloaded, so the pad stays exactly as it was.
 * @property {boolean} totals Reached by a link to everyone's totals.
 */

/**
 * Where an entry or a draft belongs, and what the phone knew when it was begun.
 * @typedef {object} Label
 * @property {number} game A number.
 * @property {number} hand An id. Those of hands that the server has yet to see run on from its next.
 * @property {number} number The hand's.
 * @property {number} seat An id.
 * @property {string} name
 * @property {number} revision
 * @property {string} stamp The table's. Blank when unknown.
 * @property {boolean} current Whether the game was the table's current one.
 * @property {string} rules Blank when unknown.
 */

/**
 * `typedOver` has what this phone has since sent for the player from the page of totals.
 * @typedef {Label & {draft: import("./entry/draft.js").Draft, typedOver?: Fields}} KeptDraft
 */

/**
 * An entry in the outbox. One that has `arrived` stays until the page shows it as saved.
 * @typedef {Label & {id: string, entry: Entry, arrived: boolean}} Unsent
 */

/**
 * The server's word that an unsent hand is dealt with.
 * @typedef {object} Receipt
 * @property {Record<number, number>} revisions By seat, for the entries that stand where they were.
 * @property {number} movedBy How many hands further on in its game it was saved.
 * @property {Record<string, string>} standing The answers that hold for the hands after it.
 */

/**
 * @typedef {Entry & {score: number}} SavedEntry
 *
 * @typedef {object} SavedHand
 * @property {number} id
 * @property {number} number
 * @property {number} dealer
 * @property {number[]} players
 * @property {string} rules
 * @property {Record<number, SavedEntry>} entries
 * @property {Record<number, number>} revisions
 * @property {number | null} saidOut
 * @property {boolean} beganTurnByTurn
 * @property {boolean} afterWin
 */

/**
 * The server's table of card values, of which these parts say what a hand's ending does.
 * @typedef {{out_bonus: number, empty_hand_is_out: boolean, forgives: boolean,
 *   out_decides?: boolean}} Values
 */

/**
 * The game as the server last sent it. sync/snapshot.py makes it.
 * @typedef {object} Snapshot
 * @property {string} stamp
 * @property {number} number
 * @property {boolean} current
 * @property {Seat[]} seats
 * @property {number | null} mySeat
 * @property {Record<number, number>} totals By team.
 * @property {number | null} target
 * @property {number | null} lastHand
 * @property {boolean} alwaysTurnByTurn
 * @property {SavedHand[]} hands The recent and the unfinished ones, and then the next.
 * @property {{players: number[], rules: string}} later For every hand after the next.
 * @property {Record<string, Values>} values By rules.
 * @property {number} rulebook Changes when the table's rulings do.
 */

export {};
