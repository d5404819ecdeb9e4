// Starts each page, and adds the small conveniences. Every form also works without any of this.
import { showBanner } from "./banner.js";
import { $, $$, announce, on, storage } from "./dom.js";
import { label, setUpEntry } from "./hand.js";
import { poll } from "./live.js";
import { settleShown } from "./outbox.js";
import { setUpPads } from "./pads.js";

function localTimes() {
  for (const time of $$("time")) {
    const timeStyle = time.dataset.style === "time" ? "short" : undefined;
    time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle });
  }
}

function stayAwake() {
  if (!document.hidden && document.body.dataset.home) navigator.wakeLock?.request().catch(() => {});
}

function start() {
  settleShown();
  $$("[data-draft]").forEach(setUpEntry);
  $$("[data-pads]:not([data-draft])").forEach(setUpPads);
  label();
  showBanner();
  localTimes();
  stayAwake();
  poll();
}

on("keydown", "[data-enter-moves-on] [type=text]", (field, event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  const kind = field.name.endsWith("net") ? "[name$=net]" : field.closest(".row") ? "[name$=_total]" : "[name^=players]";
  const fields = $$(kind, field.form).filter((each) => each.offsetParent);
  const next = fields[fields.indexOf(field) + 1];
  if (!next || !(field.value || field.closest(".row"))) return;
  event.preventDefault();
  next.focus();
  next.select();
});

on("click", "[data-sign]", (sign) => {
  const field = $("[type=text]", sign.parentNode);
  field.value = /^[-−]/.test(field.value) ? field.value.slice(1) : `−${field.value.replace("+", "")}`;
  field.focus();
  announce("input", field);
});

// The clipboard API needs HTTPS, which a home network lacks.
on("click", "[data-copy]", (copy) => {
  getSelection().selectAllChildren(document.getElementById(copy.dataset.copy));
  if (document.execCommand("copy")) copy.textContent = "Copied";
});

// After a button that saves, the second half of a double tap would land on whatever comes next.
addEventListener("click", (event) => {
  const [at, x, y] = JSON.parse(storage.tap ?? "[0]"), { clientX, clientY } = event;
  if (event.detail && Date.now() - at < 450 && Math.hypot(clientX - x, clientY - y) < 24) {
    event.preventDefault();
    return event.stopPropagation();
  }
  const saves = event.target.closest("button")?.type === "submit";
  storage.tap = JSON.stringify([saves ? Date.now() : 0, clientX, clientY]);
}, true);
addEventListener("input", () => delete storage.tap);

on("click", "[data-print]", () => print());

document.addEventListener("refreshed", localTimes);
document.addEventListener("visibilitychange", stayAwake);
document.addEventListener("arrived", () => (htmx.process(document.body), start()));
addEventListener("pageshow", (event) => event.persisted && location.reload());
document.documentElement.classList.add("script");
start();
