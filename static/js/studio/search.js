// Narrows a list as its search is typed. Enter takes the first that is left.
import { on } from "../kit/dom.js";

const searches = "[data-searched] input[type=search]";

/** @param {string} text */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

on("input", searches, (input) => {
  const list = /** @type {Element} */ (input.closest("[data-searched]"));
  const words = folded(/** @type {HTMLInputElement} */ (input).value).split(/\s+/);
  for (const item of list.querySelectorAll("[data-findable]")) {
    const text = folded(`${item.textContent} ${item.getAttribute("data-findable")}`);
    item.toggleAttribute("hidden", !words.every((word) => text.includes(word)));
  }
  list.querySelector("[data-unfound]")?.toggleAttribute("hidden", list.querySelector("[data-findable]:not([hidden])") !== null);
});

on("keydown", searches, (input, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  const left = /** @type {HTMLElement[]} */ ([...(input.closest("[data-searched]")?.querySelectorAll("[data-findable]:not([hidden])") ?? [])]);
  const typed = folded(/** @type {HTMLInputElement} */ (input).value.trim());
  const best = left.find((item) => folded(item.innerText.trim()) === typed) ?? left[0];
  if (typed) (best?.querySelector("input") ?? best)?.click();
});
