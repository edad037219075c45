// Reads a formula up to the caret, and finds the words that could go on from there.

/** @typedef {{text: string, kind: string, label?: string, usage?: string, about?: string}} Word */

const mostOffered = 50;
// Text in single quotes, a name (perhaps quoted, dotted or unfinished), or any other character.
const piece = /'(?:[^']|'')*'?|:?(?:"(?:[^"]|"")*"?|[\p{L}_][\p{L}\p{M}\p{N}_]*)(?:\.(?:"(?:[^"]|"")*"?|[\p{L}\p{M}\p{N}_]*))?|\d[\w.]*|[^]/gu;

/** @param {string} text */
const plain = (text) => text.toLowerCase().replaceAll('"', "").replaceAll("_", " ");

/**
 * Returns the name that the caret is in, which may be empty, or null inside text or a number.
 * @param {string} formula
 * @param {number} caret
 * @returns {{start: number, end: number, typed: string} | null}
 */
export function nameAt(formula, caret) {
  const last = [...formula.slice(0, caret).matchAll(piece)].at(-1);
  if (last && /^['\d]/.test(last[0])) return null;
  if (!last || !/^[:"\p{L}_]/u.test(last[0])) return { start: caret, end: caret, typed: "" };
  const isOpen = last[0].split('"').length % 2 === 0;
  const closes = formula.slice(caret).split('"').length % 2 === 0;
  const rest = isOpen ? (closes ? /^[^"]*"/ : /^/) : /^[\p{L}\p{M}\p{N}_]*/u;
  return { start: last.index, end: caret + (rest.exec(formula.slice(caret))?.[0].length ?? 0), typed: last[0] };
}

/**
 * Returns the name of the function whose brackets the caret is in.
 * @param {string} formula
 * @param {number} caret
 */
export function callAt(formula, caret) {
  const open = [];
  let before = "";
  for (const [text] of formula.slice(0, caret).matchAll(piece)) {
    if (text === "(") open.push(before.toLowerCase());
    else if (text === ")") open.pop();
    if (text.trim()) before = text;
  }
  return open.findLast((name) => /^\p{L}/u.test(name));
}

/**
 * Returns the words that fit what was typed: the very name, then those that start so, then those with a part that does.
 * @param {Word[]} words
 * @param {string} typed
 */
export function matching(words, typed) {
  const sought = plain(typed);
  /** @type {Word[][]} */
  const ranks = [[], [], []];
  for (const word of words) {
    const whole = plain(word.text);
    const names = [whole, whole.slice(whole.indexOf(".") + 1), plain(word.label ?? whole)];
    if (names.includes(sought)) ranks[0].push(word);
    else if (names.some((name) => name.startsWith(sought))) ranks[1].push(word);
    else if (names.some((name) => name.includes(` ${sought}`))) ranks[2].push(word);
  }
  return ranks.flat().slice(0, mostOffered);
}
