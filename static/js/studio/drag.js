// Dragging a field or a pill onto a shelf. A finger scrolls instead: it has each shelf's Add, and each pill's menu.
import { find, on } from "../kit/dom.js";
import { ask, change } from "./changes.js";

const slack = 5;

/** @typedef {{shelf: HTMLElement, before: HTMLElement | undefined}} Landing */

/**
 * @param {PointerEvent} event
 * @returns {Landing | undefined}
 */
function landingAt({ clientX: x, clientY: y }) {
  const shelf = document.elementFromPoint(x, y)?.closest("[data-shelf]");
  if (!(shelf instanceof HTMLElement)) return undefined;
  const before = /** @type {HTMLElement[]} */ ([...shelf.querySelectorAll("[data-spot]")]).find((pill) => {
    const { top, bottom, left, width } = pill.getBoundingClientRect();
    const isOnlyLine = shelf.offsetHeight < 2 * (bottom - top);
    return (!isOnlyLine && y < top) || ((isOnlyLine || y <= bottom) && x < left + width / 2);
  });
  return { shelf, before };
}

/** @param {Landing | undefined} landing */
function mark(landing) {
  for (const marked of document.querySelectorAll(".drop-here, .drop-before")) marked.classList.remove("drop-here", "drop-before");
  landing?.shelf.classList.add("drop-here");
  landing?.before?.classList.add("drop-before");
}

/**
 * @param {HTMLElement} dragged
 * @param {Landing} landing
 */
function drop(dragged, { shelf, before }) {
  const { field, spot = "" } = dragged.dataset;
  /** @type {Record<string, string>} */
  const what = field ? { field } : { spot };
  const [name, index = ""] = before?.dataset.spot?.split(".") ?? [shelf.dataset.shelf ?? ""];
  if (name === "filters") ask(`filter?${new URLSearchParams(what)}`, find(".add", HTMLElement, shelf));
  else if (name === "prompts") change({ action: "add-prompt", ...what });
  else change({ action: field ? "place" : "move", ...what, shelf: name, value: index });
}

on("pointerdown", "[data-field], [data-spot]", (dragged, start) => {
  if (start.pointerType === "touch" || start.button !== 0) return;
  const listeners = new AbortController();
  const { signal } = listeners;
  const ghost = Object.assign(document.createElement("span"), { className: "chip on ghost" });
  ghost.textContent = dragged.querySelector(".truncate, .chip-value")?.textContent ?? "";

  const move = (/** @type {PointerEvent} */ event) => {
    if (!ghost.isConnected && Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) < slack) return;
    if (!ghost.isConnected) document.body.append(ghost);
    ghost.style.translate = `${event.clientX + 8}px ${event.clientY + 8}px`;
    mark(landingAt(event));
  };
  const end = () => (listeners.abort(), ghost.remove(), mark(undefined));
  const release = (/** @type {PointerEvent} */ event) => {
    const [wasDragged, landing] = [ghost.isConnected, landingAt(event)];
    end();
    if (!wasDragged) return;
    // Letting go over the place where it began would otherwise also be a click.
    const swallow = (/** @type {Event} */ click) => (click.preventDefault(), click.stopPropagation());
    addEventListener("click", swallow, true);
    setTimeout(() => removeEventListener("click", swallow, true));
    if (landing) drop(dragged, landing);
  };
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", release, { signal });
  addEventListener("pointercancel", end, { signal });
  addEventListener("keydown", (event) => event.key === "Escape" && end(), { signal });
});
