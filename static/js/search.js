// Lets the arrow keys move between the search box and what it found.
import { on } from "./kit/dom.js";

on("keydown", "#field-q, #found a.object", (current, event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[/** @type {KeyboardEvent} */ (event).key];
  if (!step) return;
  event.preventDefault();
  const stops = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("#field-q, #found a.object")]);
  stops[stops.indexOf(current) + step]?.focus();
});
