// Going round the table: one player's form at a time, each saved through the outbox.
import { $, $$, button, make, on } from "./dom.js";
import { discard, draftOf, flush, keep, showRefusal, trouble, unsent } from "./outbox.js";
import { cardsOf, draw, mark, mustAsk, picture, reading, remember, setUpPads, typedFields } from "./pads.js";

const forms = () => $$("[data-draft]");
const shown = () => $("[data-draft]:not([hidden])");
const has = (element, flag) => flag in element.dataset;
const blank = (root) => typedFields(root).every((field) => !field.value.trim());
const unsaved = (form) => draftOf(form)?.state === "unsaved";
const markup = (form) => form.outerHTML.replace(/<input[^>]*csrf_token[^>]*>| hidden=""/g, "");
let newer = null; // the page as the server last sent it
let finished = false;

export const busy = () => forms().some(draftOf);

function changed(form) {
  const ticks = $$("[name=playing]", form).some((tick) => tick.checked !== tick.defaultChecked && !blank(form));
  return ticks || has(form, "refused") || typedFields(form).some((field) => field.value !== field.defaultValue);
}

export function setUpEntry(form) {
  form.sent = markup(form);
  const draft = draftOf(form);
  if (has(form, "refused")) {
    keep(form, "unsaved");
    history.replaceState(null, "", `${form.getAttribute("action")}?seat=${form.dataset.seat ?? ""}`);
  } else if (draft) {
    remember(form);
    const sent = $$("[name$=revision]", form).map((field) => [field, field.value]);
    for (const field of $$("[name]:not([name=csrf_token], [name=seat])", form)) {
      if (field.type === "checkbox") field.checked = field.name in draft.fields;
      else if (field.type !== "radio") field.value = draft.fields[field.name] ?? field.value;
    }
    if (draft.state === "unsaved" && !changed(form)) {
      for (const [field, revision] of sent) field.value = revision;
      discard(form);
    }
    // Once htmx is listening, ask for the restored cards' points.
    setTimeout(() => form.dispatchEvent(new Event("input")), 30);
  }
  if (has(form, "pads")) setUpPads(form);
}

// The form being looked at is left alone: if it is out of date, saving it shows both versions.
export function takeNewer(page = newer) {
  newer = page;
  for (const form of forms()) {
    const fresh = page?.getElementById(form.id);
    if (!fresh || !form.hidden || draftOf(form)) continue;
    const revision = (entry) => Number($("[name=revision]", entry).value);
    const copy = document.importNode(fresh, true);
    copy.hidden = true;
    if (revision(copy) < revision(form) || markup(copy) === form.sent) continue;
    form.replaceWith(copy);
    setUpEntry(copy);
    htmx.process(copy);
  }
  label();
}

function next(form) {
  const all = forms(), at = all.indexOf(form);
  const alone = has(form, "mine") || form.playing?.checked;
  return [...all.slice(at + 1), ...all.slice(0, at)].find((other) => unsaved(other) || (!alone && has(other, "waiting") && !draftOf(other)));
}

export function label() {
  const form = shown();
  if (!form?.dataset.seat) return;
  for (const tab of $$(".players [data-show]")) {
    const theirs = $(`#seat-${tab.dataset.show}`), state = theirs && draftOf(theirs)?.state;
    tab.ariaCurrent = theirs === form ? "true" : null;
    if (state) $("small", tab).dataset.state = state;
    else delete $("small", tab).dataset.state;
  }
  const following = next(form);
  $("[data-save]", form).textContent =
    finished ? (trouble ? "Waiting to send" : "Saving…") : following ? `Next: ${following.dataset.name}` : form.playing.checked ? "Save melds" : "Save";
}

function show(form) {
  const id = form.id;
  for (const each of forms()) each.hidden = true;
  takeNewer();
  form = document.getElementById(id);
  form.hidden = false;
  form.shownAt = Date.now();
  const address = new URL(location), rules = new URL($("[data-rules]").href);
  for (const url of [address, rules]) url.searchParams.set("seat", form.dataset.seat);
  history.replaceState(null, "", address);
  $("[data-rules]").href = rules;
  draw(form);
  label();
  $(".players [aria-current]").focus({ preventScroll: true });
  scrollTo(0, 0);
}

function askAbout(form, ace) {
  return new Promise((answer) => {
    const cards = cardsOf(form, "melded").map((card) => picture(card));
    cards[ace.at].classList.add("asked");
    const choice = (end, where) => button({ className: "button main", onclick: () => dialog.close(end) }, `${where}: ${form.dataset[end]}`);
    const question = `Is ${form.dataset.name}’s ace low or high?`;
    const dialog = make("dialog", { className: "panel", ariaLabel: question, closedBy: "any" },
      make("h2", {}, question), make("div", { className: "meld" }, ...cards),
      make("div", { className: "chips" }, choice("low", "Low, below a 2"), choice("high", "High, in a set or above a king")),
      button({ className: "button quiet", onclick: () => dialog.close() }, "Back to the cards"));
    dialog.onclose = () => (dialog.remove(), answer(dialog.returnValue));
    document.body.append(dialog);
    dialog.showModal();
  });
}

// Aces are settled before the cards are gathered up: by the server if it answers, or else by asking.
async function settleAces(form) {
  const needsServer = () => !reading(form) && !form.failed && !trouble && !$(".bubble", form) && (mustAsk(form).length || !cardsOf(form, "melded"));
  if (needsServer()) {
    await new Promise((read) => {
      form.addEventListener("read", read, { once: true });
      setTimeout(read, 1500);
    });
  }
  for (const ace of mustAsk(form)) {
    const end = await askAbout(form, ace);
    if (!end) return false;
    mark(form, ace.at, end);
  }
  return true;
}

function complain(form, sentence) {
  $(".bubble", form)?.remove();
  form.classList.add("touched");
  $(".actions", form).append(make("span", { className: "bubble", role: "alert" }, sentence));
}

on("submit", "[data-draft]", async (form, event) => {
  event.preventDefault();
  if (form.saving || $("dialog")) return;
  const missing = $$(".row[data-waiting]", form).find(blank);
  if (missing) {
    $("[name$=net]", missing).focus();
    return complain(form, `${missing.ariaLabel} has no score yet.`);
  }
  if (has(form, "pads")) {
    // The second half of a double tap lands on the next player's empty form.
    if (blank(form)) return Date.now() - form.shownAt < 600 || complain(form, form.dataset.blank);
    form.saving = true;
    const settled = await settleAces(form);
    form.saving = false;
    if (!settled) return;
  }
  keep(form, "waiting", event.submitter);
  const following = next(form);
  finished = !following;
  if (following) show(following);
  label();
  await flush();
  moveOn();
});

// After a save, once everything is sent: to a refusal if there is one, or else to the scores.
export function moveOn() {
  const form = shown();
  if (!form || trouble || form.leaving || unsaved(form)) return;
  if (unsent().some((draft) => draft.state === "waiting")) return;
  if (forms().some((each) => draftOf(each)?.state === "refused")) form.leaving = showRefusal();
  else if (finished) {
    form.leaving = true;
    location.replace(document.body.dataset.board);
  }
}

on("input", "[data-draft]", (form, { target }) => {
  // A net score and the two totals are alternatives.
  for (const other of $$("[type=text]", target.closest(".row") ?? make("p"))) {
    if (other.name.endsWith("net") !== target.name.endsWith("net")) other.value = "";
  }
  $(".actions > .bubble", form)?.remove();
  finished = false;
  if (changed(form) || draftOf(form)?.state === "waiting") keep(form, "unsaved");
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

on("click", "[data-discard]", (link) => discard(link.closest("form")));
document.addEventListener("drafts", label);
document.addEventListener("connection", label);
