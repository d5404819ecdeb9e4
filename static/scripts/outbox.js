// What the server does not have yet. A form can have an "unsaved" draft, and apart from it a saved
// copy that is "waiting" to be sent or was "refused". Sending one twice is safe: it counts once.
import { $$, announce, make, storage } from "./dom.js";

export const NO_CONNECTION = "No connection.";
export let trouble = "";

const prefix = () => `draft ${document.body.dataset.table} `;
const keyOf = (form, state) => `${prefix()}${form.dataset.draft} ${state === "unsaved" ? "draft" : "saved"}`;
const read = (key) => JSON.parse(storage[key] ?? "null");

export const draftOf = (form) => read(keyOf(form, "unsaved"));
export const queuedOf = (form) => read(keyOf(form));
export const held = (state) =>
  Object.keys(storage).filter((key) => key.startsWith(prefix())).map(read)
    .filter((entry) => entry.state === state).sort((a, b) => a.at - b.at);

export function write(key, entry) {
  if (entry) storage[key] = JSON.stringify(entry);
  else delete storage[key];
  announce("drafts");
}

export const discard = (form) => write(keyOf(form, "unsaved"));

export function keep(form, state, submitter) {
  const key = keyOf(form, state), fields = Object.fromEntries(new FormData(form));
  if (submitter?.name) fields[submitter.name] = submitter.value;
  if (state === "unsaved") for (const field of $$("[data-was]", form)) fields[field.name] = field.dataset.was;
  // Without the table's link, which may be replaced before this is sent.
  const path = form.getAttribute("action").replace(document.body.dataset.home, "");
  write(key, { key, about: form.dataset.about, at: Date.now(), path, fields, state });
}

export function setTrouble(sentence) {
  if (sentence === trouble) return;
  trouble = sentence;
  announce("connection");
}

// A slow answer is owned up to early, and still waited for.
export function ask(url, options) {
  const slow = setTimeout(() => trouble || setTrouble("Slow connection."), 3000);
  return fetch(url, { signal: AbortSignal.timeout(12_000), ...options }).finally(() => clearTimeout(slow));
}

// Sends a refused entry as an ordinary form, so that the server's own page explains.
export function showRefusal() {
  const [entry] = held("refused");
  const inputs = Object.entries({ ...entry.fields, draft: entry.key }).map(([name, value]) => make("input", { type: "hidden", name, value }));
  const form = make("form", { method: "post", action: document.body.dataset.home + entry.path }, ...inputs);
  document.body.append(form);
  write(entry.key, { ...entry, state: "waiting" });
  form.submit();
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
    while (held("waiting").length) await send(held("waiting")[0]);
  } catch (error) {
    setTrouble(error.cause ?? NO_CONNECTION);
    return false;
  }
  return true;
}

async function send(entry, again = true) {
  const { home } = document.body.dataset, body = new URLSearchParams(entry.fields);
  const response = await ask(home + entry.path, { method: "POST", body, headers: { Accept: "application/json" } });
  // Anything but the app's own receipt or refusal, such as a Wi-Fi sign-in page, is no answer.
  const reply = [409, 422].includes(response.status) ? {} : await response.json();
  if (response.status === 400 && reply.csrf_token && again) {
    entry.fields.csrf_token = reply.csrf_token;
    return send(entry, false);
  }
  const linkGone = response.status === 404 && !(await ask(`${home}/version`)).ok;
  if (response.status >= 500 || linkGone) throw new Error("", { cause: reply.error });
  if (read(entry.key)?.at === entry.at) write(entry.key, response.ok ? null : { ...entry, state: "refused" });
  if (response.ok) startFrom(reply, entry.key);
}

// Whatever is entered next, or was entered meanwhile, starts from the revisions just saved.
function startFrom(revisions, key) {
  for (const later of [read(key), read(key.replace(/saved$/, "draft"))]) {
    if (later) write(later.key, { ...later, fields: { ...later.fields, ...revisions } });
  }
  const form = $$("[data-draft]").find((each) => keyOf(each) === key);
  for (const [name, value] of form ? Object.entries(revisions) : []) {
    form.elements[name].value = value;
    delete form.elements[name].dataset.was;
  }
}
