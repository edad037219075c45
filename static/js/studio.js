// Query Studio: sends the draft with every change, and narrows lists as a search is typed.
import { on } from "./kit/dom.js";

let lastShelf = "shelves";
on("click", ".shelf", (shelf) => (lastShelf = shelf.id));

// A change may have waited behind another, so it takes the draft at the moment it leaves.
document.addEventListener("htmx:before:request", (event) => {
  const { body } = /** @type {CustomEvent<{ctx: {request: {body: unknown}}}>} */ (event).detail.ctx.request;
  const state = document.getElementById("studio-state");
  if (body instanceof URLSearchParams && state instanceof HTMLInputElement) body.set("state", state.value);
});

// Whatever brought new controls, a dialog that asked is done with and the preview must follow.
document.addEventListener("htmx:after:swap", (event) => {
  const { target } = /** @type {CustomEvent<{ctx: {target: unknown}}>} */ (event).detail.ctx;
  if (target !== "#studio-controls" && !(target instanceof Element && target.id === "studio-controls")) return;
  /** @type {HTMLDialogElement | null} */ (document.querySelector("#dialog dialog"))?.close();
  narrow();
  // A chip that was removed took the focus with it.
  if (document.activeElement === document.body) /** @type {HTMLElement | null} */ (document.querySelector(`#${lastShelf} .add`))?.focus();
  document.body.dispatchEvent(new Event("studio-changed"));
});

function narrow() {
  const search = document.querySelector("input[data-filters]");
  if (!(search instanceof HTMLInputElement)) return;
  const sought = search.value.trim().toLowerCase();
  for (const item of document.querySelectorAll(search.dataset.filters ?? "")) {
    item.toggleAttribute("hidden", !`${item.textContent} ${item.getAttribute("data-name") ?? ""}`.toLowerCase().includes(sought));
  }
}

on("input", "input[data-filters]", narrow);
