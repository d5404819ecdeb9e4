// Going round the table: one player's form at a time, each saved through the outbox.
import { settleAces } from "./aces.js";
import { $, $$, make, on } from "./dom.js";
import { discard, draftOf, flush, held, keep, queuedOf, showRefusal, trouble } from "./outbox.js";
import { draw, remember, setUpPads, typedFields } from "./pads.js";

const forms = () => $$("[data-draft]");
const shown = () => $("[data-draft]:not([hidden])");
const has = (element, flag) => flag in element.dataset;
const blank = (root) => typedFields(root).every((field) => !field.value.trim());
const pending = (form) => draftOf(form) ?? queuedOf(form);
const changed = (form) => has(form, "refused") || typedFields(form).some((field) => field.value !== field.defaultValue);
const markup = (form) => form.outerHTML.replace(/<input[^>]*csrf_token[^>]*>| hidden=""/g, "");
const revision = (form) => Number(form.revision.value);
const turnByTurn = () => new URLSearchParams(location.search).has("playing");
let newer = null; // the page as the server last sent it
let finished = false;

export const busy = () => forms().some(pending);

function fill(form, fields) {
  for (const field of $$("[type=text], textarea, [name$=revision]", form)) field.value = fields[field.name] ?? field.value;
}

// From here on, only further edits make a draft.
function markSaved(form, playing) {
  for (const field of typedFields(form)) field.defaultValue = field.value;
  form.toggleAttribute("data-waiting", playing);
  delete form.dataset.refused;
}

export function setUpEntry(form) {
  form.sent = markup(form);
  const queued = queuedOf(form), draft = draftOf(form);
  if (has(form, "refused")) {
    keep(form, "unsaved");
    setAddress(form);
  } else {
    if (queued) {
      fill(form, queued.fields);
      markSaved(form, "playing" in queued.fields);
    }
    if (draft && typedFields(form).some((field) => field.value !== (draft.fields[field.name] ?? ""))) {
      remember(form);
      fill(form, draft.fields);
    } else if (draft) discard(form);
    if (form.playing) form.playing.checked = turnByTurn() && has(form, "waiting") && !form.held.value;
    // Once htmx is listening, ask for the restored cards' points.
    if (queued || draft) setTimeout(() => form.dispatchEvent(new Event("input")), 30);
  }
  if (has(form, "pads")) setUpPads(form);
}

// A reload, or Back from the rules, then returns to this player.
function setAddress(form) {
  if (!form.playing) return history.replaceState(null, "", location);
  const address = new URL(form.action), rules = new URL($("[data-rules]").href);
  for (const url of [address, rules]) {
    url.searchParams.set("seat", form.dataset.seat);
    if (form.playing.checked || (turnByTurn() && !has(form, "waiting"))) url.searchParams.set("playing", "");
    else url.searchParams.delete("playing");
  }
  history.replaceState(null, "", address);
  $("[data-rules]").href = rules;
}

// Untouched forms follow the server, except a blank one in view: someone may be about to tap in
// the very cards that just arrived, and should get to choose between the two, not add them up.
export function takeNewer(page = newer) {
  newer = page;
  for (const form of $$("[data-seat]")) {
    const fresh = page?.getElementById(form.id);
    const inUse = !form.hidden && (form.dataset.mode === "typing" || (blank(form) && !form.playing.checked));
    if (!fresh || inUse || pending(form) || revision(fresh) < revision(form) || markup(fresh) === form.sent) continue;
    const copy = document.importNode(fresh, true);
    copy.hidden = form.hidden;
    form.replaceWith(copy);
    setUpEntry(copy);
    htmx.process(copy);
  }
  label();
}

function next(form) {
  const all = forms(), at = all.indexOf(form);
  const alone = has(form, "mine") || form.playing?.checked;
  return [...all.slice(at + 1), ...all.slice(0, at)].find((other) => draftOf(other) || (!alone && has(other, "waiting") && !queuedOf(other)));
}

export function label() {
  const form = shown();
  if (!form?.dataset.seat) return;
  for (const tab of $$(".players [data-show]")) {
    const theirs = $(`#seat-${tab.dataset.show}`), state = theirs && pending(theirs)?.state;
    tab.ariaCurrent = theirs === form ? "true" : null;
    if (state) $("small", tab).dataset.state = state;
    else delete $("small", tab).dataset.state;
  }
  const following = next(form);
  $("[data-save]", form).textContent =
    finished && !draftOf(form) ? (trouble ? "Waiting to send" : "Saving…") : following ? `Next: ${following.dataset.name}` : form.playing.checked ? "Save melds" : "Save";
}

function show(form) {
  const id = form.id;
  for (const each of forms()) each.hidden = true;
  takeNewer();
  form = document.getElementById(id);
  form.hidden = false;
  setAddress(form);
  draw(form);
  label();
  $(".players [aria-current]").focus({ preventScroll: true });
  scrollTo(0, 0);
}

function complain(form, sentence) {
  $(".bubble", form)?.remove();
  form.classList.add("touched");
  const bubble = make("span", { className: "bubble", role: "alert" }, sentence);
  $(".actions", form).append(bubble);
  setTimeout(() => bubble.remove(), 6000); // it covers the buttons above it
}

on("submit", "[data-draft]", async (form, event) => {
  event.preventDefault();
  if (form.saving || $("dialog")) return;
  const missing = $$(".row:has([data-waiting])", form).find(blank);
  if (missing) {
    $("[name$=net]", missing).focus();
    return complain(form, `${missing.ariaLabel} has no score yet.`);
  }
  if (has(form, "pads")) {
    if (blank(form)) return complain(form, form.dataset.blank);
    form.saving = true;
    const settled = await settleAces(form);
    form.saving = false;
    if (!settled) return;
  }
  keep(form, "waiting", event.submitter);
  markSaved(form, !!form.playing?.checked);
  discard(form);
  const following = next(form);
  finished = !following;
  if (following) show(following);
  label();
  await flush();
  moveOn();
});

// Once the last entry is sent: to a refusal if there is one, or else to the scores.
export function moveOn() {
  if (!finished || trouble || held("waiting").length || draftOf(shown())) return;
  finished = false;
  if (held("refused").length) showRefusal();
  else location.replace(document.body.dataset.board);
}

on("input", "[data-draft]", (form, { target }) => {
  // A net score and the two totals are alternatives.
  for (const other of $$("[type=text]", target.closest(".row") ?? make("p"))) {
    if (other.name.endsWith("net") !== target.name.endsWith("net")) other.value = "";
  }
  $(".actions > .bubble", form)?.remove();
  if (target.name === "playing") setAddress(form);
  if (changed(form)) keep(form, "unsaved");
  else discard(form);
});

on("click", "[data-show]", (link, event) => {
  const form = $(`#seat-${link.dataset.show}`);
  if (!form) return;
  event.preventDefault();
  finished = false;
  if (link.closest(".notice")) link.closest(".notice").remove();
  show(form);
});

on("click", "[data-discard]", () => trouble || discard(shown()));
document.addEventListener("drafts", label);
document.addEventListener("connection", label);
