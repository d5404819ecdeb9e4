// The search box of Every ruling, which needs no server.
import { browserIsSupported, find } from "../dom.js";
import { copiesOf, sayHowMany, WordFilter } from "./word_filter.js";

function start() {
  const book = find("#book");
  const filter = new WordFilter(book);
  /** @type {HTMLInputElement} */
  const box = find("[name=q]");

  function render() {
    const found = filter.find(box.value);
    find("#found-count").textContent = filter.terms.of(box.value).length ? sayHowMany(found) : "";
    find("#found").replaceChildren(...copiesOf(found));
    book.hidden = found.length > 0;
  }

  box.addEventListener("input", render);
  find("form.ask").addEventListener("submit", (event) => {
    event.preventDefault();
    box.blur(); // This puts the keyboard away, to make room for the rulings.
  });
  // A kept copy is the same page for every address, so the question is read from there.
  if (!location.hash) box.value ||= new URLSearchParams(location.search).get("q") ?? "";
  render();
}

if (browserIsSupported()) start();
