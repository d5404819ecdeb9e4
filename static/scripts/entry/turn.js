// One player's turn on the entry screen: their draft, and what follows from the hand around it.
import { Draft, entryFields, isBlank } from "./draft.js";
import { asTape } from "./tape.js";

/** @import {Fields, Hand, Opened, Play, Player} from "../types.js" */
/** @import {Values} from "./adding.js" */
/** @import {Adding} from "./draft.js" */
/** @import {Reading, Subject} from "./reader.js" */

/** @typedef {"cards" | "sums" | "typing"} Way */

/**
 * @param {Fields} one
 * @param {Fields} other
 */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/**
 * Whom the screen opens on when its address names nobody.
 * @param {Hand} hand
 * @param {number | null} mySeat
 */
export function firstPlayer({ players }, mySeat) {
  const waiting = players.filter((player) => player.waiting);
  return waiting.find((player) => player.seat.id === mySeat) ?? waiting[0] ?? players[0];
}

export class Turn {
  /** Whether another phone saved this entry while its blank pad was showing here. */
  overtaken = false;

  /**
   * @param {Play} play
   * @param {Opened} opened
   * @param {Player} player
   */
  constructor(play, opened, player) {
    this.play = play;
    this.opened = opened;
    this.player = player;
    this.revision = player.revision;
    this.saved = player.entry;
    const kept = play.draft(opened.hand, player.seat.id);
    this.draft = new Draft(entryFields(kept?.fields ?? this.savedFields), kept?.steps);
  }

  /**
   * Takes in news of the same player. False when the turn should begin again from their entry.
   * @param {Opened} opened
   * @param {Player} player
   */
  follow(opened, player) {
    this.opened = opened;
    this.player = player;
    const changed = !same(entryFields(player.entry?.fields ?? {}), entryFields(this.savedFields));
    if (!changed || this.touched) return true;
    // Someone may be about to tap in the very cards that arrived, and must not add to them.
    this.overtaken = !this.saved && !opened.playing;
    return this.overtaken;
  }

  get hand() {
    return this.opened.hand;
  }

  /** @returns {Values} */
  get values() {
    return this.hand.values;
  }

  get others() {
    const { players } = this.hand;
    const at = players.indexOf(this.player);
    return [...players.slice(at + 1), ...players.slice(0, at)];
  }

  get savedFields() {
    return this.saved?.fields ?? {};
  }

  get touched() {
    return !same(this.draft.fields, entryFields(this.savedFields));
  }

  get scoredByTurns() {
    const begun = this.hand.players.some((player) => player.entry?.fields.playing);
    return this.player.waiting && (this.opened.playing || this.hand.inPlay || begun);
  }

  /** The sum saved on earlier turns, if cards have been entered in its place. */
  get sumReplacedByCards() {
    const { playing, melded_total: total, net } = this.savedFields;
    const now = this.draft.fields;
    const replaced = playing && now.melded && !now.melded_total && !now.net;
    return (replaced && asTape(total ?? net ?? "")) || "";
  }

  get holdsCards() {
    const { held, held_total } = this.draft.fields;
    return Boolean(held.trim() || held_total.trim());
  }

  /** Anything left in hand ends a player's turns, so taking it away again brings them back. */
  get stillPlaying() {
    return this.opened.playing && this.player.waiting && !this.holdsCards;
  }

  /** @returns {Fields} */
  get fields() {
    return this.stillPlaying ? { ...this.draft.fields, playing: "y" } : this.draft.fields;
  }

  /** @returns {Subject} */
  get subject() {
    const { fields, savedFields: saved, values } = this;
    return { fields, saved, values, rules: this.hand.rules };
  }

  /** @returns {Adding} */
  get adding() {
    const { melded, held, held_total, playing } = this.savedFields;
    const points = (this.saved?.points ?? NaN) + (this.saved?.heldPoints ?? NaN);
    const carried = melded && !held && (playing || held_total) && !Number.isNaN(points);
    return {
      turnByTurn: Boolean(playing) || (this.opened.playing && this.player.waiting),
      sidesMatter: Boolean(this.values.out_bonus || this.values.forgives),
      outDecides: this.values.out_decides,
      earlier: carried ? { cards: melded, points } : null,
    };
  }

  /**
   * The way that can show this entry, which is the phone's usual one wherever that can.
   * @param {Way} usual
   * @returns {Way}
   */
  way(usual) {
    const { fields } = this.draft;
    if (usual === "typing") return usual;
    if (isBlank(fields)) return this.opened.totals ? "sums" : usual;
    const sums = [fields.melded_total, fields.held_total, fields.net].filter(Boolean);
    const tappable = this.draft.cards("melded") && this.draft.cards("held");
    if (!tappable || sums.some((sum) => asTape(sum) === null)) return "typing";
    const addable = this.draft.tape(this.adding) !== "";
    return addable && (sums.length || usual === "sums") ? "sums" : "cards";
  }

  /** @param {Reading} reading */
  bonus(reading) {
    return this.isOut(reading) && !this.othersOut.length ? this.values.out_bonus : 0;
  }

  /** @param {Reading} reading */
  isOut(reading) {
    return reading.emptyHanded === true && this.values.empty_hand_is_out;
  }

  get othersOut() {
    return this.others.filter((other) => other.entry?.emptyHanded);
  }

  /**
   * Whether a sum that takes nothing away leaves open a bonus, or everyone else's deductions.
   * @param {Reading} reading
   */
  mayBeOut(reading) {
    const unsaid = reading.emptyHanded === null && !this.stillPlaying && this.touched;
    return unsaid && this.adding.sidesMatter && !this.othersOut.length;
  }

  /**
   * Whether this entry would newly end the hand with more than one player out.
   * @param {Reading} reading
   */
  makesTwoOut(reading) {
    const ends = !this.stillPlaying && !this.others.some((other) => other.waiting);
    const known = !this.player.waiting && this.saved?.emptyHanded === reading.emptyHanded;
    const out = this.othersOut.length + Number(this.isOut(reading));
    return ends && !known && this.values.empty_hand_is_out && out > 1;
  }

  /** Whose turn comes after this one. A phone's owner, and a turn's melds, stop at one. */
  get next() {
    const alone = this.player.seat.id === this.play.mySeat || this.stillPlaying;
    return this.others.find(
      (other) => this.play.draft(this.hand, other.seat.id) || (!alone && other.waiting),
    );
  }

  /** After each edit, so that nothing is lost with the page. */
  keep() {
    const { id } = this.player.seat;
    if (!this.touched) return this.play.discardDraft(this.hand, id);
    this.play.keepDraft(this.#handAsSeen, id, { fields: this.fields, steps: this.draft.steps });
  }

  /**
   * Saves the cards as they were read, so that the score is the one that was shown.
   * @param {Reading} reading
   * @param {boolean} confirmed That two players really have nothing left.
   */
  save(reading, confirmed) {
    const { points, heldPoints, emptyHanded } = reading;
    /** @type {Fields} */
    const fields = { ...this.fields, as_read: reading.asRead };
    if (reading.melded) fields.melded = reading.melded;
    if (reading.held) fields.held = reading.held;
    if (confirmed) fields.confirm = "yes";
    const entry = { fields, points, heldPoints, emptyHanded };
    this.play.save(this.#handAsSeen, this.player.seat.id, entry);
  }

  /** An overtaken entry goes with the revision that it began from, and so meets a conflict. */
  get #handAsSeen() {
    if (!this.overtaken) return this.hand;
    return { ...this.hand, players: [{ ...this.player, revision: this.revision }] };
  }
}
