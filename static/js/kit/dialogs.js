// Opens and closes dialogs: those in the page, those that htmx puts into #dialog, and the one behind hx-confirm.
import { find, on } from "./dom.js";

/** @type {HTMLElement | null} where the focus returns when a fetched dialog closes */
let opener = null;

/** @param {HTMLDialogElement} dialog */
function open(dialog) {
  dialog.querySelector(".dialog-notices")?.replaceChildren();
  dialog.showModal();
  const first =
    dialog.querySelector("[aria-invalid=true]") ??
    dialog.querySelector("[autofocus]") ??
    dialog.querySelector("input:not([type=hidden], :disabled), select, textarea, .dialog-actions button");
  if (first instanceof HTMLElement) first.focus();
  if (first instanceof HTMLInputElement) first.select();
}

on("click", "[data-open-dialog]", (button) => open(find(`#${button.dataset.openDialog}`, HTMLDialogElement)));
on("click", "[data-close-dialog]", (button) => button.closest("dialog")?.close());

on("htmx:before:request", '[hx-target="#dialog"]', (source) => {
  if (source.closest("#dialog")) return;
  // An item of a menu is hidden by then, so the menu's button stands in for it.
  const menu = source.closest(".menu");
  opener = menu ? document.querySelector(`[popovertarget="${CSS.escape(menu.id)}"]`) : source;
});

document.addEventListener("htmx:after:swap", () => {
  const fetched = document.querySelector("#dialog > dialog:not([open])");
  if (fetched instanceof HTMLDialogElement) open(fetched);
});

on("close", "#dialog > dialog", (dialog) => {
  dialog.remove();
  opener?.focus();
});

document.addEventListener("htmx:confirm", (event) => {
  event.preventDefault();
  const { ctx, issueRequest, dropRequest } = event.detail;
  const dialog = find("#confirm", HTMLDialogElement);
  const { confirmLabel = "Continue" } = /** @type {HTMLElement} */ (ctx.sourceElement).dataset;
  find("p", HTMLElement, dialog).textContent = ctx.sourceElement.getAttribute("hx-confirm");
  find("[value=yes]", HTMLElement, dialog).textContent = confirmLabel;
  dialog.returnValue = "";
  dialog.addEventListener("close", () => (dialog.returnValue === "yes" ? issueRequest() : dropRequest()), { once: true });
  open(dialog);
});
