// Entries that the server does not have yet: "unsaved" drafts, "waiting" to send, or "refused".
// Sending one twice is safe, as the server counts it once.
import { $, $$, announce, ask, button, make, storage } from "./dom.js";

const prefix = () => `draft ${document.body.dataset.table} `;
const keyOf = (form) => prefix() + form.dataset.draft;
const read = (key) => JSON.parse(storage[key] ?? "null");
const all = (state) =>
  Object.keys(storage).filter((key) => key.startsWith(prefix())).map(read)
    .filter((draft) => draft.state === state).sort((a, b) => a.at - b.at);

export const draftOf = (form) => read(keyOf(form));
export const unsent = () => [...all("waiting"), ...all("refused")];
export let trouble = "";

function write(key, draft) {
  if (draft) storage[key] = JSON.stringify(draft);
  else delete storage[key];
  showBanner();
  announce("drafts");
}

export function keep(form, state, submitter) {
  const fields = Object.fromEntries(new FormData(form));
  if (submitter?.name) fields[submitter.name] = submitter.value;
  // Without the table's link, which may be replaced before this is sent.
  const path = form.getAttribute("action").replace(document.body.dataset.home, "");
  write(keyOf(form), { key: keyOf(form), about: form.dataset.about, at: Date.now(), path, fields, state });
}

export const discard = (form) => write(keyOf(form));

export function setTrouble(sentence) {
  if (sentence === trouble) return;
  trouble = sentence;
  showBanner();
  announce("connection");
}

export const NO_CONNECTION = "No connection.";

export function showBanner() {
  const [refused] = all("refused");
  const waiting = all("waiting").map((draft) => draft.about);
  const which = waiting.length > 2 ? `${waiting.length} entries` : waiting.join(" and ");
  let text = trouble || (refused ? `Not saved yet: ${refused.about}. Tap to see why.` : "");
  if (trouble && which) text += ` Waiting to send ${which}, kept on this phone.`;
  else if (trouble === NO_CONNECTION && $("[data-draft], [data-standby]")) text += " You can still enter this hand.";
  const banner = $("#banner");
  if (banner.textContent === text) return;
  banner.replaceChildren(...(text ? [trouble ? make("div", {}, text) : button({ onclick: showRefusal }, text)] : []));
}

// Sends the entry as an ordinary form, so that the server's own page explains.
export function showRefusal() {
  const [draft] = all("refused");
  if (!draft) return false;
  const inputs = Object.entries({ ...draft.fields, draft: draft.key }).map(([name, value]) => make("input", { type: "hidden", name, value }));
  const form = make("form", { method: "post", action: document.body.dataset.home + draft.path }, ...inputs);
  document.body.append(form);
  write(draft.key, { ...draft, state: "waiting" });
  form.submit();
  return true;
}

// That page names the entry once it holds it, and only then is the outbox's copy dropped.
export function settleShown() {
  const { settles } = document.body.dataset;
  if (settles?.startsWith(prefix())) write(settles);
}

let sending;
export const flush = () => (sending ??= sendAll().finally(() => (sending = null)));

async function sendAll() {
  try {
    for (let draft; ([draft] = all("waiting")), draft; ) await send(draft);
  } catch (error) {
    setTrouble(error.cause ?? NO_CONNECTION);
    return false;
  }
  return true;
}

async function send(draft, again = true) {
  const body = new URLSearchParams(draft.fields);
  const response = await ask(document.body.dataset.home + draft.path, { method: "POST", body, headers: { Accept: "application/json" } });
  // Anything but the app's own receipt or refusal, such as a Wi-Fi sign-in page, is no answer.
  const reply = [409, 422].includes(response.status) ? {} : await response.json();
  if (response.status >= 500) throw new Error("", { cause: reply.error });
  if (response.status === 400 && reply.csrf_token && again) {
    draft.fields.csrf_token = reply.csrf_token;
    return send(draft, false);
  }
  if (response.status === 404 && !(await ask(`${document.body.dataset.home}/version`)).ok) throw new Error("", { cause: reply.error });
  const latest = read(draft.key);
  const edited = latest && latest.at !== draft.at;
  if (response.ok) {
    // What was tapped meanwhile starts from the revision just saved.
    for (const form of $$("[data-draft]").filter((form) => keyOf(form) === draft.key)) saved(form, { ...draft.fields, ...reply }, reply);
    write(draft.key, edited ? { ...latest, fields: { ...latest.fields, ...reply } } : null);
  } else if (!edited) write(draft.key, latest && { ...draft, state: "refused" });
}

function saved(form, fields, revisions) {
  for (const field of form.elements) {
    if (field.name in revisions || (field.name in fields && /^text/.test(field.type))) {
      const typed = field.value;
      field.defaultValue = fields[field.name];
      if (field.type !== "hidden") field.value = typed;
    } else if (field.type === "checkbox") {
      const ticked = field.checked;
      field.defaultChecked = field.name in fields;
      field.checked = ticked;
    }
  }
  form.toggleAttribute("data-waiting", "playing" in fields);
  form.removeAttribute("data-refused");
}
