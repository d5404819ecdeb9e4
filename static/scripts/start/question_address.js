// The question arrives as the reply to a form. Giving it an address makes Back and reload work.
import { find } from "../dom.js";

history.replaceState(null, "", find("[data-address]").dataset.address);
