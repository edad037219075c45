// Finds and ticks a connection's tables, and helps with its form.
import { find, on } from "./kit/dom.js";

/** @returns {HTMLInputElement[]} */
const boxes = () => [...document.querySelectorAll(".table-list input")].filter((box) => box instanceof HTMLInputElement);
const shownBoxes = () => boxes().filter((box) => !box.closest("[hidden]"));

function showCount() {
  const shown = shownBoxes();
  const ticked = boxes().filter((box) => box.checked).length;
  find('#tables [name="all"]', HTMLInputElement).checked = shown.length > 0 && shown.every((box) => box.checked);
  find("#ticked", HTMLElement).textContent = `${shown.length} shown · ${ticked} ticked`;
}

on("input", "#field-find", () => {
  const sought = find("#field-find", HTMLInputElement).value.trim().toLowerCase();
  for (const box of boxes()) box.closest("li")?.toggleAttribute("hidden", !box.value.toLowerCase().includes(sought));
  showCount();
});

// Enter would send the form, which takes the tables.
on("keydown", "#field-find", (_, event) => {
  if (event.key === "Enter") event.preventDefault();
});

on("change", '#tables [name="all"]', () => {
  const { checked } = find('#tables [name="all"]', HTMLInputElement);
  for (const box of shownBoxes()) box.checked = checked;
  showCount();
});

on("change", ".table-list input", showCount);

on("click", ".table-list button", (button) => {
  document.querySelector(".table-list [aria-current]")?.removeAttribute("aria-current");
  button.setAttribute("aria-current", "true");
});

on("click", "[data-remove-login]", (button) => {
  button.closest(".login")?.remove();
  find(".add-login", HTMLElement).focus();
});

// The form is long, and its buttons are at the end.
document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (!ctx.sourceElement.matches(".connection-form")) return;
  document.querySelector(".connection-form :is(.field-error, .dialog-actions)")?.scrollIntoView({ block: "center" });
});
