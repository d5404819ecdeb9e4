// Short names, for where a whole one has no room. This follows web/display/names.py.

const MOST_LETTERS = 4;
// A letter with its accents, a flag, or an emoji with all that is joined to it.
const LETTER = /(?:\p{RI}{2}|\P{Cf})(?:\u200d\P{Cf}|[\p{M}\p{Cf}]|\p{Emoji_Modifier})*/gu;

/**
 * Shortens each name as far as the others allow: B, Ma and Mi, Ann and Anna, Gma and Gpa.
 * @param {string[]} everyone
 * @returns {Map<string, string>}
 */
export function shortNames(everyone) {
  const names = [...new Set(everyone)].filter((name) => lettersOf(name).length);
  const starts = counted(names.flatMap(startsOf));
  const initials = counted(names.map(initialsOf));
  const short = names.map((name) => shorten(name, starts, initials));
  const uses = counted(short.map((each) => each.toLowerCase()));
  return new Map(
    short.map((each, at) => {
      const isOwn = uses.get(each.toLowerCase()) === 1;
      return [names[at], isOwn ? each : `${lettersOf(each)[0]} ${at + 1}`];
    }),
  );
}

/**
 * @param {string} name
 * @param {Map<string, number>} starts
 * @param {Map<string, number>} initials
 */
function shorten(name, starts, initials) {
  const letters = lettersOf(name);
  const first = letters[0].toUpperCase();
  const shared = startsOf(name).filter((start) => starts.get(start) !== 1).length;
  if (shared < MOST_LETTERS || letters.length <= MOST_LETTERS) {
    return first + letters.slice(1, shared + 1).join("");
  }
  if (initialsOf(name) && initials.get(initialsOf(name)) === 1) return initialsOf(name);
  const parting = Math.min(shared, letters.length - 2);
  return first + letters.slice(parting, parting + 2).join("");
}

/** @param {string} name */
function startsOf(name) {
  return lettersOf(name.toLowerCase()).map((_, at, letters) => letters.slice(0, at + 1).join(""));
}

/** @param {string} name */
function initialsOf(name) {
  const firsts = name.split(" ").flatMap((word) => lettersOf(word).slice(0, 1));
  return firsts.length > 1 && firsts.length <= MOST_LETTERS ? firsts.join("").toUpperCase() : "";
}

/**
 * @param {string} text
 * @returns {string[]}
 */
function lettersOf(text) {
  return text.replaceAll(" ", "").match(LETTER) ?? [];
}

/** @param {string[]} texts */
function counted(texts) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const text of texts) counts.set(text, (counts.get(text) ?? 0) + 1);
  return counts;
}
