// Sends each change with the draft, one after the other, and brings the rest of the page up to date with the answer.
import { find, on } from "../kit/dom.js";
import { arrive, canTake, keep, stateAfter } from "./steps.js";

/** @typedef {CustomEvent<{ctx: {target: unknown, request: {action: string, body: unknown}}}>} Exchange */

const studio = find("#studio", HTMLElement);
const preview = find("#preview", HTMLElement);
/** @type {string | undefined} the id of the shelf that the last click was on, if it was on one */
let lastShelf;

/**
 * @param {string} path
 * @param {Record<string, string>} values
 */
function post(path, values) {
  htmx.ajax("POST", path, { source: studio, target: "#controls", values });
}

/** @param {Record<string, string>} values */
export const change = (values) => post("/studio/change", values);

/**
 * @param {string} dialog its name, and the query that says what it is about
 * @param {Element} source where the focus returns
 */
export function ask(dialog, source) {
  htmx.ajax("POST", `/studio/ask/${dialog}`, { source, target: "#dialog", swap: "innerHTML" });
}

/** @param {string | undefined} step */
function take(step) {
  if (step && (canTake(step) || "busy" in document.documentElement.dataset)) post("/studio/show", { step });
}

/** @param {HTMLElement} button */
function pressed(button) {
  lastShelf = button.closest(".shelf")?.id ?? (button.closest("dialog") ? lastShelf : undefined);
  for (const menu of document.querySelectorAll(".menu:popover-open")) /** @type {HTMLElement} */ (menu).hidePopover();
}

on("click", "[data-do]", (button) => (pressed(button), change(Object.fromEntries(new URLSearchParams(button.dataset.do)))));
on("click", "[data-ask]", (button) => (pressed(button), ask(button.dataset.ask ?? "", button)));
on("click", "[data-step]", (button) => take(button.dataset.step));

document.addEventListener("keydown", (event) => {
  const step = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
  const isTyping = document.activeElement?.matches("input, textarea") || document.querySelector("dialog:modal");
  if (!step || !(event.ctrlKey || event.metaKey) || event.altKey || isTyping) return;
  event.preventDefault();
  take(step);
});

// A request may have waited behind another, so it takes the draft at the moment it leaves.
document.addEventListener("htmx:before:request", (event) => {
  const { body } = /** @type {Exchange} */ (event).detail.ctx.request;
  if (body instanceof URLSearchParams) body.set("state", stateAfter(body.get("step")));
});

/** @param {Event} event */
function bringsControls(event) {
  const { target } = /** @type {Exchange} */ (event).detail.ctx;
  return target === "#controls" || (target instanceof Element && target.id === "controls");
}

// A preview that is still on its way is of the draft before.
document.addEventListener("htmx:before:swap", (event) => bringsControls(event) && htmx.trigger(preview, "htmx:abort"));

document.addEventListener("htmx:after:swap", (event) => {
  const { target, request } = /** @type {Exchange} */ (event).detail.ctx;
  if (target === preview) preview.ariaBusy = "false";
  if (!bringsControls(event)) return;
  /** @type {HTMLDialogElement | null} */ (document.querySelector("#dialog dialog"))?.close();
  follow(/** @type {URLSearchParams} */ (request.body).get("step"));
  // These keep the browser busy for a while, so the result is painted first.
  requestAnimationFrame(() => setTimeout(settle));
});

function settle() {
  keep();
  document.title = `${find("h1", HTMLElement).textContent} · Almanac`;
  // A pill that was removed took the focus with it.
  if (lastShelf && document.activeElement === document.body) /** @type {HTMLElement | null} */ (document.querySelector(`#${lastShelf} .add`))?.focus();
}

/** @param {string | null} step */
function follow(step) {
  const { state = "", name = "", used = "", pending } = find("#controls", HTMLElement).dataset;
  arrive(state, step);
  find("h1", HTMLElement).textContent = name;
  const inUse = new Set(JSON.parse(used));
  for (const field of document.querySelectorAll("[data-field]")) {
    const isUsed = String(inUse.has(field.getAttribute("data-field")));
    if (field.ariaPressed !== isUsed) field.ariaPressed = isUsed;
  }
  for (const button of document.querySelectorAll("[data-step]")) button.ariaDisabled = String(!canTake(button.id));
  preview.ariaBusy = String(pending !== undefined);
  if (pending !== undefined) htmx.ajax("POST", "/studio/preview", { source: preview, target: preview, swap: "innerMorph" });
}

follow(null);
