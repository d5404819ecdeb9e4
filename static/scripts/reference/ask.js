// Keeps Ask useful if the server is lost, by finding the question's words in Every ruling. That
// page is fetched beforehand, since on plain HTTP there is no kept copy to go to.
import { browserIsSupported, find, make } from "../dom.js";
import { Connection } from "../page/connection.js";
import { copiesOf, sayHowMany, WordFilter } from "./word_filter.js";

const AWAY = "There is no connection, so this phone searched for your words.";

/** @param {string} address */
async function fetchFilter(address) {
  const connection = new Connection(find("[name=release]").getAttribute("content") ?? "", () => {});
  // Where there is a service worker, it has a copy even if the server has already gone.
  const reply = (await connection.ask(address)) ?? (await window.caches?.match(address));
  if (!reply?.ok) return null;
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  return new WordFilter(find("#book", page));
}

function start() {
  const answers = find("#answers");
  /** @type {HTMLInputElement} */
  const box = find("form.ask [name=q]");
  const fetched = fetchFilter(find("[data-rulings]").dataset.rulings ?? "");
  let away = false;

  async function render() {
    const filter = await fetched;
    if (!away || !filter) return;
    const found = filter.find(box.value);
    const count = make("p", { className: "muted" }, `${AWAY} ${sayHowMany(found)}`);
    const asked = filter.terms.of(box.value).length > 0;
    answers.replaceChildren(...(asked ? [count, ...copiesOf(found)] : []));
  }

  answers.addEventListener("unanswered", () => {
    away = true;
    render();
  });
  document.addEventListener("htmx:after:swap", () => (away = false));
  box.addEventListener("input", render);
}

if (browserIsSupported()) start();
