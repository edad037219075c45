// Completes names and functions in a formula, and puts the caret where its error is.
import * as list from "./completion/list.js";
import { callAt, matching, nameAt } from "./completion/words.js";
import { on } from "./kit/dom.js";

/** @typedef {import("./completion/words.js").Word} Word */

/** @type {WeakMap<Element, Word[]>} */
const parsed = new WeakMap();

/** @param {HTMLTextAreaElement} input */
function wordsOf(input) {
  const script = document.getElementById(input.dataset.words ?? "");
  if (script && !parsed.has(script)) parsed.set(script, JSON.parse(script.textContent ?? "[]"));
  return (script && parsed.get(script)) ?? [];
}

/**
 * @template {keyof DocumentEventMap} K
 * @param {K} type
 * @param {(input: HTMLTextAreaElement, event: DocumentEventMap[K]) => void} handler
 */
function onFormula(type, handler) {
  on(type, "textarea[data-words]", (input, event) => handler(/** @type {HTMLTextAreaElement} */ (input), event));
}

/**
 * @param {HTMLTextAreaElement} input
 * @param {boolean} asked whether to offer words though nothing is typed
 */
function offer(input, asked) {
  const name = nameAt(input.value, input.selectionStart);
  // Enter after one of these must not turn it into a name that starts the same.
  const isKeyword = /^(and|or|not|in|is|null|true|false|between|where|case|when|then|else|end)$/i.test(name?.typed ?? "");
  const words = name && (asked || (name.typed && !isKeyword)) ? matching(wordsOf(input), name.typed) : [];
  const isComplete = words[0]?.text === name?.typed && words[0]?.kind !== "function" && words[0]?.kind !== "table";
  list.open(input, isComplete && !asked ? [] : words);
}

/** @param {number} place */
function accept(place) {
  if (!list.shown) return;
  const { input, words } = list.shown;
  const name = nameAt(input.value, input.selectionStart);
  const word = words[place];
  if (name) {
    const opens = word.kind === "function" && input.value[name.end] !== "(";
    const text = opens ? `${word.text}(` : word.text;
    input.setSelectionRange(name.start, name.end);
    // Only this way of inserting can be undone with Ctrl+Z.
    if (!document.execCommand("insertText", false, text)) input.setRangeText(text, name.start, name.end, "end");
  }
  list.close();
}

/** @param {HTMLTextAreaElement} input */
function explainCall(input) {
  const name = callAt(input.value, input.selectionStart);
  const word = wordsOf(input).find((word) => word.kind === "function" && word.text === name);
  const usage = input.closest(".formula")?.querySelector(".formula-usage");
  const text = word ? `${word.usage}: ${word.about}` : "";
  if (usage && usage.textContent !== text) usage.textContent = text;
}

onFormula("input", (input) => (offer(input, false), explainCall(input)));
onFormula("keyup", explainCall);
onFormula("click", (input) => (list.close(), explainCall(input)));
onFormula("focusout", list.close);

onFormula("keydown", (input, event) => {
  const { key, ctrlKey, shiftKey, isComposing } = event;
  if (isComposing) return;
  if (["ArrowLeft", "ArrowRight", "Home", "End"].includes(key)) return list.close();
  if (key === " " && ctrlKey) offer(input, true);
  else if (list.shown && (key === "ArrowDown" || key === "ArrowUp")) list.move(key === "ArrowDown" ? 1 : -1);
  else if (list.shown && (key === "Enter" || key === "Tab") && !shiftKey) accept(list.shown.active);
  else if (list.shown && key === "Escape") list.close();
  else if (key === "Enter" && !shiftKey && input.form) input.form.requestSubmit();
  else return;
  event.preventDefault();
});

// The input keeps the focus while an option is pressed.
on("mousedown", ".completions", (_, event) => event.preventDefault());
on("click", ".completions [role=option]", (option) => accept(Number(option.dataset.place)));

/** @type {WeakSet<Element>} */
const pointedAt = new WeakSet();

function pointAtFault() {
  const input = document.querySelector("textarea[data-words][aria-invalid=true]");
  const note = input && document.getElementById(`${input.id}-note`);
  if (!(input instanceof HTMLTextAreaElement) || !note || pointedAt.has(note)) return;
  pointedAt.add(note);
  const at = /\(at character (\d+)\)\W*$/.exec(note.textContent ?? "");
  // The server counts characters, and the browser halves of some.
  const caret = at ? [...input.value].slice(0, Number(at[1]) - 1).join("").length : input.value.length;
  input.focus();
  input.setSelectionRange(caret, caret);
}

document.addEventListener("htmx:after:swap", pointAtFault);
pointAtFault();
