// All that this phone knows of a table: the server's last word on its game, the outbox and the drafts.
/** @import { PhoneStorage } from "../page/storage.js" */
/** @import { Change, Live } from "../types.js" */
import { Drafts } from "./drafts.js";
import { Notices } from "./notices.js";
import { Outbox, withoutDropped } from "./outbox.js";

/** @param {Live} live A stamp ends in its time, which sorts as text. */
const timeOf = (live) => live.snapshot.stamp.split("-")[1] ?? "";

export class Store {
  /** @type {Live | null} */
  live = null;
  /** When the server last confirmed `live`, in milliseconds. */
  checked = 0;
  /** Whether the page is on the phone's own game, and goes on to its next. */
  follows = true;
  /** The address that the server says this phone should be at. */
  next = "";

  /**
   * @param {PhoneStorage} storage
   * @param {string} table
   * @param {string} release
   * @param {{live: Live, checked: number, follows: boolean}} [page] What a scoreboard came with.
   */
  constructor(storage, table, release, page) {
    this.storage = storage;
    this.table = table;
    this.release = release;
    this.outbox = new Outbox(storage, table);
    this.drafts = new Drafts(storage, table);
    this.notices = new Notices(storage, table);
    Object.assign(this, page);
    this.catchUpWithStorage();
    this.#keep();
  }

  /** The keys under which earlier releases stored entries and drafts. */
  get oldKeys() {
    const prefixes = ["draft", "unsent", "editing"].map((kind) => `${kind} ${this.table} `);
    return prefixes.flatMap((prefix) => this.storage.keys(prefix));
  }

  /** Takes a newer game from storage. Another tab put it there, or this page is an old copy. */
  catchUpWithStorage() {
    const kept = this.storage.read(`live ${this.table}`);
    if (kept?.release !== this.release) return;
    const isSameGame = kept.live.snapshot.number === this.live?.snapshot.number;
    const isNewer = !this.live || timeOf(kept.live) > timeOf(this.live);
    if (isNewer && (isSameGame || this.follows)) Object.assign(this, kept, { next: "" });
    const checked = this.storage.read(`checked ${this.table}`);
    if (checked && checked.stamp === this.live?.snapshot.stamp) {
      this.checked = Math.max(this.checked, checked.at);
    }
  }

  /**
   * Takes the server's reply. It is stored before the changes that it includes are forgotten.
   * @param {{live: Live | null, next: string}} reply
   * @param {Change[]} sent
   */
  take({ live, next }, sent = []) {
    this.next = next;
    if (live) {
      this.live = live;
      this.confirm();
      this.#keep();
    } else {
      this.forgetScores(); // The game has been deleted, so no page may take it up again.
    }
    this.outbox.remove(sent);
  }

  /** Notes that the server still has the same scores. */
  confirm() {
    this.checked = Date.now();
    const stamp = this.live?.snapshot.stamp;
    if (this.follows) this.storage.write(`checked ${this.table}`, { stamp, at: this.checked });
  }

  /** Forgets the stored scores. Unsent entries stay, even if the link has been replaced. */
  forgetScores() {
    this.storage.remove(`live ${this.table}`);
    this.storage.remove(`checked ${this.table}`);
  }

  /**
   * Names the game that the phone is in after these changes.
   * @param {Change[]} changes
   */
  gameAfter(changes) {
    const starts = withoutDropped(changes).filter((change) => change.kind === "start");
    return starts.at(-1)?.id ?? this.live?.snapshot.number ?? 0;
  }

  #keep() {
    const { live, checked, release } = this;
    if (live && this.follows) this.storage.write(`live ${this.table}`, { live, checked, release });
  }
}
