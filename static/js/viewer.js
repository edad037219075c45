// Brings the right row into view as the reader moves through a report.
import { on } from "./kit/dom.js";

/** @type {string | undefined} */
let shownPlace;

function reveal() {
  const place = document.getElementById("viewer")?.dataset.place;
  if (place === shownPlace) return;
  const moved = shownPlace !== undefined;
  shownPlace = place;

  // A morph leaves alone the field that has the focus.
  const number = document.getElementById("page-number");
  if (number instanceof HTMLInputElement) number.value = number.defaultValue;

  const marked = document.querySelector("#rows tr[data-focus]");
  if (marked) {
    (document.querySelector("#rows tr[data-focus] mark") ?? marked).scrollIntoView({ block: "center", inline: "nearest" });
  } else if (moved) {
    document.getElementById("rows")?.scrollTo({ top: 0 });
    scrollTo({ top: 0 });
  }
  // What was clicked to drill has gone, and the keyboard goes on from its rows.
  if (moved && document.activeElement === document.body) document.getElementById("rows")?.focus({ preventScroll: true });
}

document.addEventListener("htmx:after:swap", reveal);
reveal();

on("focusin", "#page-number", (field) => /** @type {HTMLInputElement} */ (field).select());

// Emptying the search takes its highlights away.
on("input", "#find input[type=search]", (element) => {
  const field = /** @type {HTMLInputElement} */ (element);
  if (field.value === "" && field.defaultValue !== "") field.form?.requestSubmit();
});

// Enter in the search for a group goes to the first one found.
on("keydown", "#group-search", (_, event) => {
  if (event.key === "Enter") /** @type {HTMLElement | null} */ (document.querySelector("#group-list a"))?.click();
});
