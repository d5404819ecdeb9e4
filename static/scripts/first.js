// The little that must run before a page shows. Everything else starts from app.js.
import { browserIsNewEnough } from "./dom.js";
import { guardDoubleTaps } from "./page/double_tap.js";

if (browserIsNewEnough) {
  document.documentElement.classList.add("script");
  guardDoubleTaps();
}
