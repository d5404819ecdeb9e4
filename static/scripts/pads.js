// Trays and keys for tapping cards. They only edit the form's text fields: the server says
// which cards are melds, which aces are low, and what it is all worth.
import { $, $$, announce, button, make, on, storage } from "./dom.js";
import { trouble } from "./outbox.js";

const RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ");
const NAMES = { A: "ace", J: "jack", Q: "queen", K: "king", "♠": " of spades", "♥": " of hearts", "♣": " of clubs", "♦": " of diamonds" };
const CARD = /(?:joker|(?:10|[2-9AJQK])[♠♥♣♦]?)(?: low| high)?,?/g;

const face = (card) => card.split(/[ ,]/)[0];
const spoken = (card) => face(card).replace(/[AJQK♠♥♣♦]/g, (sign) => NAMES[sign]);
const colour = (card) => (/[♥♦]/.test(card) ? "red" : face(card) === "joker" ? "joker" : "");
const sides = (form) => $$("[data-side]", form).map((side) => side.dataset.side);
const squeeze = (text) => text.replace(/\s+/g, " ").trim();
export const typedFields = (form) => $$("textarea, [type=text]", form);

// The server's reading, unless the cards have changed since.
export function reading(form) {
  const last = JSON.parse($("[data-reading]", form).dataset.reading);
  return sides(form).every((side) => last[side] && squeeze(last[side].typed) === squeeze(form[side].value)) ? last : null;
}

// Null for typing that only the server can read.
export function cardsOf(form, side) {
  const text = reading(form)?.[side].cards ?? form[side].value.trim().replace(/^[ajqk\d ,]*$/i, (plain) => plain.toUpperCase());
  const cards = text.match(CARD) ?? [];
  return cards.join(" ") === text ? cards : null;
}

export function remember(form) {
  (form.steps ??= []).push(typedFields(form).map((field) => field.value));
}

function setCards(form, side, cards) {
  remember(form);
  form[side].value = cards.join(" ").replace(/,$/, "");
  for (const replaced of [form[`${side}_total`], form.net]) if (replaced) replaced.value = "";
  form.gap = null;
  announce("input", form);
}

function add(form, side, card) {
  const cards = cardsOf(form, side) ?? [form[side].value.trim()];
  // A card tapped just after one was removed takes its place.
  const { at = cards.length, comma } = form.gap?.side === side ? form.gap : {};
  if (comma) cards[at - 1] = cards[at - 1].replace(",", "");
  cards.splice(at, 0, card + (comma ?? ""));
  if (side === "held" && form.playing) form.playing.checked = false;
  setCards(form, side, cards);
}

function remove(form, side, at) {
  const cards = cardsOf(form, side);
  const comma = cards.splice(at, 1)[0].endsWith(",") && cards[at - 1]?.endsWith(",") === false ? "," : undefined;
  if (comma) cards[at - 1] += comma;
  setCards(form, side, cards);
  form.gap = { side, at, comma };
}

// Each melded ace: where it is, and which end, if that is known.
function aces(form) {
  const read = reading(form);
  return (cardsOf(form, "melded") ?? [])
    .map((card, at) => ({ card, at }))
    .filter(({ card }) => card[0] === "A")
    .map(({ card, at }, n) => ({ at, end: card.match(/low|high/)?.[0] ?? read?.aces[n] }));
}

export const mustAsk = (form) => (form.dataset.low === form.dataset.high ? [] : aces(form).filter((ace) => !ace.end));

export function mark(form, at, end) {
  const cards = cardsOf(form, "melded");
  cards[at] = cards[at].replace(/^[^ ,]+( \w+)?/, `${face(cards[at])} ${end}`);
  setCards(form, "melded", cards);
}

export function picture(card, properties = {}) {
  const [, rank, suit] = face(card).replace("joker", "★").match(/(10|.)(.?)/);
  return make(properties.onclick ? "button" : "span", { className: `card ${colour(card)}`, ...properties }, make("b", {}, rank), make("span", {}, suit));
}

function drawTray(form, side, read) {
  const box = $(`[data-side=${side}]`, form), tray = $(".tray", box), cards = cardsOf(form, side) ?? [];
  const faces = cards.map(face).join();
  // Left alone unless the cards changed, so that a reply cannot swallow a tap.
  if (tray.faces !== faces) {
    const focused = [...tray.children].indexOf(document.activeElement);
    tray.faces = faces;
    tray.replaceChildren(...cards.map((card, at) => picture(card, { type: "button", ariaLabel: `Remove ${spoken(card)}`, onclick: () => remove(form, side, at) })));
    if (focused >= 0) (tray.children[focused] ?? tray.lastChild ?? $("[data-undo]", form)).focus();
  }
  if (read) {
    let next = 0;
    tray.starts = read[side].melds.map((size) => (next += size));
  }
  [...tray.children].forEach((card, at) => card.classList.toggle("apart", !!tray.starts?.includes(at)));
  const number = form[`${side}_total`]?.value || (side === "melded" && form.net?.value);
  const out = side === "held" && form.melded.value && !form.playing?.checked && form.dataset.name;
  tray.dataset.empty = number ? `Typed as ${number}. Tap cards to replace it.` : read || !form[side].value ? (out ? "Nothing left in hand" : "") : form[side].value;
  $(".points", box).textContent = read ? (read[side].points ?? "") : "";
}

function drawAces(form, unread) {
  const box = $("[data-side=melded] .aces", form);
  if (!box || (!unread && !reading(form))) return;
  const [open] = mustAsk(form), known = aces(form).filter((ace) => ace.end || !open);
  const drawn = JSON.stringify([open, known]);
  if (box.drawn === drawn) return;
  box.drawn = drawn;
  const focused = box.contains(document.activeElement);
  const choice = (at, shown, to, className, ariaLabel) =>
    button({ className, ariaLabel, onclick: () => mark(form, at, to) }, className ? `A ${shown}? ` : `${shown} ⇄ `, make("b", {}, form.dataset[shown]));
  box.replaceChildren(
    ...(open ? ["low", "high"].map((end) => choice(open.at, end, end, "gold", `Count the ace ${end}, ${form.dataset[end]}`)) : []),
    ...known.map(({ at, end }) => choice(at, end ?? "high", end === "low" ? "high" : "low", "", `Ace ${end ?? "high"}, ${form.dataset[end ?? "high"]}. Switch`)),
  );
  if (focused) box.firstChild?.focus();
}

export function draw(form) {
  const read = reading(form), unread = form.failed || trouble;
  for (const side of sides(form)) drawTray(form, side, read);
  drawAces(form, unread);
  form.classList.toggle("stale", !read);
  if (!read && unread) $("[data-reading]", form).replaceChildren("Points come when connected");
  $("[data-undo]", form).disabled = !form.steps?.length;
  if (form.dataset.mode !== "deck") return;
  const onTable = $$("[data-pads]").flatMap((other) => sides(other).flatMap((side) => cardsOf(other, side) ?? [])).map(face);
  for (const key of $$(".deck button", form)) {
    const copies = form.dataset.decks * (key.value === "joker" ? form.dataset.jokers : 1);
    key.classList.toggle("used", onTable.filter((card) => card === key.value).length >= copies);
  }
}

function keys(form, className, cards, side) {
  const key = (card) => button(
    { value: card, className: colour(card), ariaLabel: spoken(card), disabled: !card || (card === "joker" && form.dataset.jokers === "0"), onclick: () => add(form, side(), card) },
    card.replace("joker", "★"),
  );
  return make("div", { className: `keys ${className}` }, ...cards.map(key));
}

function pick(form, side) {
  for (const box of $$("[data-side]", form)) box.classList.toggle("picked", box === side);
}

function setMode(form, mode) {
  const tapping = "needsSuits" in form.dataset ? "deck" : storage.pad ?? "ranks";
  form.dataset.mode = mode ?? tapping;
  if (form.dataset.mode === "deck" && !$(".deck", form)) {
    const deck = [..."♠♥♣♦"].flatMap((suit) => [...RANKS.map((rank) => rank + suit), suit === "♦" ? "joker" : ""]);
    $(".sides", form).append(keys(form, "deck", deck, () => $(".picked", form).dataset.side));
  }
  $("[data-toggle=typing]", form).textContent = mode ? "Tap" : "Type";
  Object.assign($("[data-toggle=deck]", form), { textContent: tapping === "deck" ? "No suits" : "Suits", hidden: "needsSuits" in form.dataset });
  draw(form);
}

export function setUpPads(form) {
  for (const box of $$("[data-side]", form)) {
    const head = $(".side-head", box);
    head.after(
      make("div", { className: "tray" }),
      keys(form, "ranks", [...RANKS, "joker"], () => box.dataset.side),
      button({ className: "pick", ariaLabel: `Tap cards into ${head.textContent}`, onclick: () => pick(form, box) }),
    );
    head.append(make("span", { className: "aces" }), make("b", { className: "points" }));
  }
  pick(form, $("[data-side]", form));
  const typed = $$("[type=text]", form).some((field) => field.value && field.value !== "0") || sides(form).some((side) => !cardsOf(form, side));
  setMode(form, typed || $(".bubble, [aria-invalid]:not([name=melded])", form) ? "typing" : null);
}

on("click", "[data-toggle]", ({ form, dataset }) => {
  const typing = dataset.toggle === "typing" && form.dataset.mode !== "typing";
  if (dataset.toggle === "deck") storage.pad = storage.pad === "deck" ? "ranks" : "deck";
  for (const each of $$("[data-pads]")) setMode(each, typing ? "typing" : null);
  if (!typing) return;
  const cards = $("textarea", form);
  cards.focus();
  cards.selectionStart = cards.value.length;
});

on("click", "[data-undo]", ({ form }) => {
  const before = form.steps.pop();
  typedFields(form).forEach((field, at) => (field.value = before[at]));
  form.gap = null;
  announce("input", form);
});

on("input", "[data-pads]", (form) => {
  form.classList.add("touched");
  draw(form);
});

for (const outcome of ["htmx:after:swap", "htmx:error"]) {
  on(outcome, "[data-pads]", (form) => {
    form.failed = outcome === "htmx:error";
    draw(form);
    announce("read", form);
  });
}

document.addEventListener("connection", () => {
  for (const form of $$("[data-pads]")) {
    draw(form);
    if (!trouble && !reading(form)) form.dispatchEvent(new Event("input"));
  }
});
