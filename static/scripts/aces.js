// Making sure of every melded ace before an entry is saved.
import { $, button, make } from "./dom.js";
import { trouble } from "./outbox.js";
import { cardsOf, mark, mustAsk, picture, reading } from "./pads.js";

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
export async function settleAces(form) {
  const needsServer = !reading(form) && !form.failed && !trouble && !$(".bubble", form) && (mustAsk(form).length || !cardsOf(form, "melded"));
  if (needsServer) {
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
