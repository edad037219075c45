// The list of offered words. While it is open, its input is a combobox.

/** @typedef {import("./words.js").Word} Word */

const list = Object.assign(document.createElement("div"), { id: "completions", className: "completions", role: "listbox", popover: "manual" });
list.ariaLabel = "Suggestions";

/** @type {{input: HTMLTextAreaElement, words: Word[], active: number} | null} */
export let shown = null;

/**
 * @param {string} className
 * @param {string} textContent
 */
const span = (className, textContent) => Object.assign(document.createElement("span"), { className, textContent });

/**
 * @param {Word} word
 * @param {number} place
 */
function option(word, place) {
  const item = Object.assign(document.createElement("div"), { id: `completion-${place}`, role: "option" });
  item.dataset.place = `${place}`;
  item.append(span("completion-text", word.usage ?? word.text), span("completion-kind", word.kind));
  const about = [word.label, word.about].filter(Boolean).join(": ");
  if (about) item.append(span("completion-about", about));
  return item;
}

/**
 * @param {HTMLTextAreaElement} input
 * @param {Word[]} words
 */
export function open(input, words) {
  close();
  if (words.length === 0) return;
  shown = { input, words, active: 0 };
  list.replaceChildren(...words.map(option));
  // Beside its input, because everything outside a modal dialog is inert.
  input.after(list);
  list.showPopover();
  Object.assign(input, { role: "combobox", ariaExpanded: "true" });
  input.setAttribute("aria-controls", list.id);
  place();
  move(0);
}

export function close() {
  for (const name of ["role", "aria-expanded", "aria-controls", "aria-activedescendant"]) shown?.input.removeAttribute(name);
  shown = null;
  list.remove();
}

/** @param {number} step */
export function move(step) {
  if (!shown) return;
  list.children[shown.active].ariaSelected = "false";
  shown.active = (shown.active + step + shown.words.length) % shown.words.length;
  const item = list.children[shown.active];
  item.ariaSelected = "true";
  item.scrollIntoView({ block: "nearest" });
  shown.input.setAttribute("aria-activedescendant", item.id);
}

function place() {
  if (!shown) return;
  const box = shown.input.getBoundingClientRect();
  const below = innerHeight - box.bottom - 12;
  const upwards = below < 140 && box.top > below;
  Object.assign(list.style, {
    left: `${box.left}px`,
    width: `${box.width}px`,
    top: upwards ? "auto" : `${box.bottom + 4}px`,
    bottom: upwards ? `${innerHeight - box.top + 4}px` : "auto",
    maxHeight: `${Math.min(280, upwards ? box.top - 12 : below)}px`,
  });
}

addEventListener("resize", place);
addEventListener("scroll", place, { capture: true, passive: true });
