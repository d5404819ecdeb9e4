// Figures and lists, written as the server writes them.

/** @param {number} points */
export function formatPoints(points) {
  return String(points).replace("-", "−");
}

/** @param {number} points */
export function signed(points) {
  return points > 0 ? `+${points}` : formatPoints(points);
}

/** @param {string[]} names */
export function listed(names) {
  if (names.length < 2) return names.join("");
  return `${names.slice(0, -1).join(", ")} and ${names.at(-1)}`;
}
