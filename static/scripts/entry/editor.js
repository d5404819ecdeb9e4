// The editor is the state of an open pad: one player's draft for one hand, and what follows from
// the rest of that hand. It touches no DOM. The draft is in storage for as long as the pad is open,
// so a reload or another tab finds it.
import { scoreIn } from "../game/hand.js";
import { UNREAD } from "../game/card_values.js";
import { Draft } from "./draft.js";
import { entryOf, valueFrom } from "./fields.js";
import { errorIn, sidesOf } from "./tape.js";
import { BLANK, hasCards, isBlank, same, typedPoints, withPointsOnTape } from "./value.js";

/** @import {Play} from "../play/play.js" */
/** @import {KeptDraft, Opened} from "../types.js" */
/** @import {Values} from "../game/card_values.js" */
/** @import {Way} from "./draft.js" */
/** @import {Reader, CardsToRead} from "./reader.js" */

export class Editor {
  /** The sentence that says why the last tap did nothing. */
  errorShown = "";
  /** Whether the pad has taken in melds that were saved after it opened. */
  showsNewMelds = false;

  /**
   * @param {{play: Play, reader: Reader, usualWay: Way, changed: () => void}} parts
   * @param {Opened} opened
   */
  constructor({ play, reader, usualWay, changed }, opened) {
    this.play = play;
    this.reader = reader;
    this.usualWay = usualWay;
    this.changed = changed;
    this.opened = opened;
    this.kept = this.#load();
    if (!opened.reloaded) this.#reopen();
    this.#meetNewerEntry();
  }

  /** Takes up a stored draft. An unchanged one is kept only if its Undo steps still apply. */
  #reopen() {
    const draft = new Draft(this.kept.draft);
    const canUndo = draft.touched && !this.savedMeanwhile && same(draft.start, this.#savedValue);
    if (!draft.changed && !canUndo) return this.#beginAgain();
    draft.reopen(this.turnByTurn);
    this.#store(draft);
  }

  get isOpen() {
    const { opened } = this.play;
    const isSameHand = opened?.hand.names.includes(this.hand.id) ?? false;
    return isSameHand && opened?.player.seat.id === this.player.seat.id;
  }

  /** @param {Opened} opened After any change to the game, or to the draft in another tab. */
  follow(opened) {
    this.opened = opened;
    this.kept = this.#load();
    this.#meetNewerEntry();
  }

  /**
   * Handles an entry that was saved while this pad was open. An untouched pad shows newly saved
   * melds. It does not show a different finished entry, as its user may be about to tap the same
   * cards and would then have them twice.
   */
  #meetNewerEntry() {
    const { draft } = this.kept;
    if (!this.savedMeanwhile) return;
    if (draft.touched) {
      if (!isBlank(draft.start)) this.#store(new Draft(draft));
    } else if (this.player.entry?.fields.playing) {
      this.#beginAgain();
      this.showsNewMelds = true;
    } else if (same(draft.start, this.#savedValue)) {
      this.#beginAgain();
    }
  }

  get #savedValue() {
    return valueFrom(this.player.entry?.fields ?? {});
  }

  /** @returns {KeptDraft} */
  #load() {
    const { play, hand, player } = this;
    const kept = play.draft(hand, player);
    if (kept) return kept;
    const draft = Draft.from(player.entry?.fields ?? {}, this.turnByTurn);
    draft.way = this.#wayFor(draft);
    return play.keepDraft(hand, player, draft);
  }

  #beginAgain() {
    this.play.discardDraft(this.hand, this.player);
    this.kept = this.#load();
  }

  /**
   * Chooses Cards, Add up or Type: the phone's usual one, unless another suits this entry better.
   * @param {Draft} draft
   * @returns {Way}
   */
  #wayFor({ value, sumSelected }) {
    if (sumSelected || (isBlank(value) && this.opened.totals)) return "sums";
    return hasCards(value) && this.usualWay === "sums" && !this.turnByTurn
      ? "cards"
      : this.usualWay;
  }

  get hand() {
    return this.opened.hand;
  }

  get player() {
    return this.opened.player;
  }

  /** @returns {Values} */
  get values() {
    return this.hand.values;
  }

  /** The hand's other players, clockwise from this one. */
  get others() {
    const { players } = this.hand;
    const at = players.indexOf(this.player);
    return at < 0 ? players : [...players.slice(at + 1), ...players.slice(0, at)];
  }

  get way() {
    return this.kept.draft.way;
  }

  /** The value with any typed points counted as amounts. */
  get value() {
    return withPointsOnTape(this.kept.draft.value);
  }

  /**
   * A copy of the draft to render or edit. Except under Type, typed points are shown as amounts.
   */
  get draft() {
    const draft = new Draft(structuredClone(this.kept.draft));
    if (this.way !== "typing") draft.value = this.value;
    const { melded, held } = this.reading;
    draft.understand({ melded, held });
    return draft;
  }

  /** @param {(draft: Draft) => void} change */
  edit(change) {
    this.kept = this.#load();
    const { draft } = this;
    change(draft);
    this.showsNewMelds = false;
    this.#keep(draft);
  }

  /** @param {Way} way */
  chooseWay(way) {
    this.usualWay = way;
    const { draft } = this.#load();
    if (way !== draft.way) this.#keep(new Draft({ ...draft, way, selected: null, typingIn: "" }));
  }

  /** Gives up this pad's draft for the entry that was saved meanwhile. */
  showSaved() {
    this.#beginAgain();
    this.showError("");
  }

  /** @param {boolean} playing Whether more melds may come for this player. */
  setPlaying(playing) {
    this.play.switchTo(this.player.seat.id, playing);
    this.#keep(new Draft(this.#load().draft));
  }

  /** @param {Draft} draft */
  #keep(draft) {
    this.#store(draft);
    this.showError("");
  }

  /** @param {Draft} draft */
  #store(draft) {
    Object.assign(draft, this.#contextOf(draft));
    // The entry that it began from has been replaced, so entering that again is a change.
    if (draft.touched && this.savedMeanwhile) draft.start = BLANK;
    this.kept = this.play.keepDraft(this.hand, this.player, draft);
  }

  /** @param {string} sentence */
  showError(sentence) {
    this.errorShown = sentence;
    this.changed();
  }

  /**
   * Resolves to the promise's result, or to null if the pad closed or changed meanwhile. Cards
   * tapped while waiting for a slow server may be meant for the next player.
   * @template Result
   * @param {Promise<Result>} promise
   */
  async unlessChanged(promise) {
    const state = () => JSON.stringify([this.value, this.stillPlaying, this.hand.rules]);
    const before = state();
    const result = await promise;
    if (!this.isOpen) return null;
    if (state() === before) return result;
    this.showError(`${this.player.seat.name}’s score changed before it was saved. Check it first.`);
    return null;
  }

  /** Whether the saved entry has changed since this pad began from it. */
  get savedMeanwhile() {
    return !this.opened.missing && !this.player.versions.includes(this.kept.replaces);
  }

  get turnByTurn() {
    return this.player.waiting && (this.opened.playing || this.hand.turnByTurn);
  }

  get hasAnyInHand() {
    return hasAnyInHand(this.kept.draft);
  }

  get stillPlaying() {
    return this.#isPlaying(this.kept.draft);
  }

  /**
   * Whether more melds may come. Anything left in hand means that the player has finished.
   * @param {Pick<Draft, "value">} draft
   */
  #isPlaying(draft) {
    return this.opened.playing && this.player.waiting && !hasAnyInHand(draft);
  }

  /** Whether anyone's points depend on who went out. */
  get outMatters() {
    return Boolean(this.values.out_bonus || this.values.forgives);
  }

  /** Whether the tape goes on from a saved net score, which has any bonus in it already. */
  get continuesNet() {
    const { value, start } = this.kept.draft;
    const goesOn =
      value.sum.startsWith(start.sum) && !/\d/.test(value.sum.charAt(start.sum.length));
    return Boolean(this.player.entry?.fields.net && start.sum) && goesOn;
  }

  /**
   * Decides how to save the value. A sum that only adds becomes a net score, unless it matters that
   * the points were melded.
   * @param {Pick<Draft, "value">} draft
   */
  #contextOf(draft) {
    const sideMatters = this.turnByTurn || (this.outMatters && !this.continuesNet);
    const asNet = !sideMatters && !hasAnyInHand(draft);
    return { playing: this.#isPlaying(draft), asNet };
  }

  get #meldsWereCleared() {
    return new Draft(this.kept.draft).meldsWereCleared;
  }

  /** @returns {CardsToRead} */
  get #toRead() {
    const { melded, held } = this.value;
    const saved = this.#meldsWereCleared ? {} : (this.player.entry?.fields ?? {});
    return { melded, held, saved, values: this.values, rules: this.hand.rules };
  }

  get reading() {
    if (this.ambiguousLine) return UNREAD;
    return this.reader.read(this.#toRead, this.play.offline);
  }

  /** Resolves to the reading to save, after waiting for the server if that is needed. */
  settleReading() {
    return this.reader.settle(this.#toRead, this.play.offline);
  }

  /** A typed line that could be cards or points, such as "45", "10+7" or "3x5". */
  get ambiguousLine() {
    return typedPoints(this.value).at(0) ?? null;
  }

  /** Why the entry cannot be saved as it stands, or "". */
  get error() {
    return errorIn(this.value.sum) || this.reading.error;
  }

  /** Whether there is nothing to save. A blank pad can be saved only to take off saved melds. */
  get isEmpty() {
    return isBlank(this.value) && !(this.stillPlaying && this.player.entry);
  }

  /** Whether Next has anything to save. Otherwise it only moves on. */
  get needsSaving() {
    const { entry } = this.player;
    if (new Draft(this.kept.draft).changed) return true;
    if (this.savedMeanwhile || this.opened.missing) return false;
    return !entry || entry.points === null || Boolean(entry.fields.playing) !== this.stillPlaying;
  }

  /** What the pad shows, as it would be saved or as it is saved already. */
  get entry() {
    if (!this.needsSaving && !this.savedMeanwhile && this.player.entry) return this.player.entry;
    const context = { ...this.#contextOf(this.kept.draft), afresh: this.#meldsWereCleared };
    return entryOf(this.value, context, this.reading);
  }

  /** The entry's points in its hand, with any bonus. Null while they are not known. */
  get score() {
    if (this.isEmpty || this.error) return null;
    return scoreIn(this.hand, this.player, this.entry);
  }

  /**
   * The player whose pad comes next, if any. The screen closes instead after the phone's owner, or
   * when only one turn's melds were added, unless another player's draft is unsaved.
   */
  get next() {
    const alone = this.player.seat.id === this.play.mySeat || this.stillPlaying;
    return this.others.find(
      (other) => this.play.unsavedValue(this.hand, other) || (!alone && other.waiting),
    );
  }

  /**
   * @param {object} answers
   * @param {boolean} answers.asNet That the sum is the whole score.
   * @param {boolean} answers.confirmed That two players really have nothing left.
   */
  save({ asNet, confirmed }) {
    const entry = asNet ? entryOf(this.value, { playing: false, asNet }, this.reading) : this.entry;
    const fields = confirmed ? { ...entry.fields, confirm: "yes" } : entry.fields;
    this.play.save(this.hand, this.player, { ...entry, fields });
  }

  moveOn() {
    const { next, stillPlaying } = this;
    if (next) this.play.switchTo(next.seat.id, stillPlaying);
    else this.play.close();
  }
}

/** @param {Pick<Draft, "value">} draft */
function hasAnyInHand(draft) {
  const { held, sum } = withPointsOnTape(draft.value);
  return Boolean(held.trim() || sidesOf(sum).held);
}
