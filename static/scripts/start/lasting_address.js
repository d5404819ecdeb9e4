// Offers the computer's own name, but only once this phone has reached the same server by it.
import { find } from "../dom.js";

const offer = find("#lasting");
/** @type {HTMLAnchorElement} */
const link = find("a", offer);

fetch(`${link.origin}/server-id`)
  .then(async (response) => (offer.hidden = (await response.text()) !== offer.dataset.server))
  .catch(() => {}); // Many phones and networks do not know such names.
