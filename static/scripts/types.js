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
 * The server's number for a game, a hand or a version of an entry, or the phone's own id for it.
 * @typedef {number | string} Name
 */

/** @typedef {Record<number, number>} Totals By team. */

/** @typedef {{person: number, name: string, hue: string}} Person `person` is 0 for a new name. */

/**
 * @typedef {object} Seat
 * @property {number} id
 * @property {number} number Its place at the table, from 1, as used in addresses.
 * @property {number} person
 * @property {number} team Seats on one team share a total.
 * @property {string} name
 * @property {string} hue The class that gives the person their colour.
 * @property {boolean} left
 * @property {number | null} [joinsAfter] The hand on the table, if they came too late for it.
 */

/**
 * A seat in one hand.
 * @typedef {object} Player
 * @property {Seat} seat
 * @property {Entry | null} entry The unsent one if there is one, or else the saved one.
 * @property {number | null} score The entry's points in this hand, with any bonus.
 * @property {boolean} waiting Has no entry, or one that is still being played.
 * @property {Name[]} versions Every name of `entry`. It is [0] if there has never been one.
 * @property {number} totalWithout The team's total, leaving this hand out.
 */

/**
 * A hand as this phone knows it: saved, unsent, or yet to be entered.
 * @typedef {object} Hand
 * @property {Name} id
 * @property {Name[]} names Every name that it has had.
 * @property {Name[]} games Every name of its game.
 * @property {Name} after The hand that it follows, if the server does not have it.
 * @property {boolean} isDealt False until it has had an entry.
 * @property {number} number
 * @property {Seat} dealer
 * @property {Player[]} players Clockwise, without anyone who sits out.
 * @property {boolean} complete
 * @property {number | null} out The seat that went out, 0 for nobody, or null if it is not known.
 * @property {boolean} everyoneStillPlaying Scored turn by turn, and nobody has finished.
 * @property {boolean} turnByTurn Scored turn by turn, and somebody has yet to finish.
 * @property {number | null} saidOut The table's answer to who went out: a seat, or 0 for nobody.
 * @property {string} rules As a query string, which the server reads back.
 * @property {any} values The server's table of card values under those rules.
 * @property {EntryChange[]} unsent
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

/** @typedef {Pick<Seat, "id" | "name" | "person" | "team">} SentSeat */

/**
 * Where an entry or a draft belongs, and what the phone knew when it was begun.
 * @typedef {object} Label
 * @property {Name} game
 * @property {{id: Name, after: Name, number: number, players: SentSeat[], rules: string}} hand
 * @property {boolean} isDealt
 * @property {SentSeat} player
 * @property {Name} replaces
 * @property {string} stamp The table's. Blank when unknown.
 * @property {boolean} sawEnd
 */

/**
 * `typedOver` has what this phone has since sent for the player from the page of totals.
 * @typedef {Label & {draft: import("./entry/draft.js").Draft, typedOver?: Fields}} KeptDraft
 */

/**
 * The changes in the outbox, which sync/changes.py describes. Only the phone reads `shown`.
 * @typedef {StartChange | EntryChange | DropChange} Change
 *
 * @typedef {Omit<Label, "isDealt"> & {kind: "entry", id: string, at: number, fields: Fields,
 *   shown: Omit<Entry, "fields">, keepsBlankSide?: boolean}} EntryChange
 *
 * @typedef {{kind: "start", id: string, at: number, stamp: string, after: Name,
 *   afterHands: number, rules: string, players: SentSeat[], dealer: number, partners: boolean,
 *   stake: string}} StartChange
 *
 * @typedef {{kind: "drop", id: string, at: number, changes: string[]}} DropChange
 */

/**
 * @typedef {Entry & {score: number}} SavedEntry
 *
 * @typedef {object} SavedHand
 * @property {Name} id
 * @property {Name[]} ids Its other names.
 * @property {number} number
 * @property {number} dealer
 * @property {number[]} players
 * @property {string} rules
 * @property {Record<number, SavedEntry>} entries
 * @property {Record<number, Name[]>} versions
 * @property {number | null} saidOut
 * @property {boolean} beganTurnByTurn
 * @property {boolean} afterWin
 * @property {Totals | null} before The totals before it, if the phone can replay the game from it.
 * @property {Name} [after] This and the next are for hands that the server does not have.
 * @property {boolean} [isBlank]
 */

/** @typedef {import("./game/card_values.js").Values} Values */

/**
 * The game as the server last sent it. sync/snapshot.py makes it.
 * @typedef {object} Snapshot
 * @property {string} stamp
 * @property {string} address
 * @property {number} number It is 0 for a game that only the phone has.
 * @property {string[]} ids The changes that started it.
 * @property {Seat[]} seats
 * @property {Person[]} people Everyone at the table.
 * @property {Totals} totals
 * @property {boolean} over
 * @property {string[]} waiting The deals in this game that wait for an answer.
 * @property {{target: number | null, lastHand: number | null, finish: string, leadBonus: number}} ending
 * @property {boolean} alwaysTurnByTurn
 * @property {SavedHand[]} hands The recent and the unfinished ones.
 * @property {NextHand} next
 * @property {NewGame} newGame
 * @property {Record<string, Values>} values By rules.
 * @property {number} rulebook Changes when the table's rulings do.
 */

/**
 * `deals` is for each hand to come, and its last holds for all later ones.
 * @typedef {Pick<SavedHand, "number" | "dealer" | "afterWin" | "before"> &
 *   {id: number, deals: {players: number[], rules: string}[]}} NextHand
 */

/**
 * @typedef {object} NewGame
 * @property {string} rules
 * @property {Record<number, string>} dealtRules For each number of players that the rules take.
 * @property {boolean} partners
 * @property {boolean} needsPartners
 * @property {string} stake
 * @property {number[] | null} rematch Its seats, or null if the pairs are no longer whole.
 */

/**
 * The scoreboard as the server renders it, with each part's HTML under its id.
 * @typedef {{snapshot: Snapshot, parts: Record<string, string>}} Live
 */

export {};
