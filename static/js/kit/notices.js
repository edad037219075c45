// Short messages at the foot of the window, or at the top of the open dialog.
import { find, on } from "./dom.js";

const goodNewsLasts = 6000;

/**
 * Shows a message in place of the last one. Good news fades; bad news stays until it is dismissed.
 * @param {string} message
 * @param {"good" | "bad"} tone
 * @returns {HTMLElement} the element that holds the text
 */
export function notify(message, tone = "good") {
  const template = find(`#notice-${tone}`, HTMLTemplateElement);
  const notice = find(".notice", HTMLElement, document.importNode(template.content, true));
  const text = find(".notice-text", HTMLElement, notice);
  text.textContent = message;
  // Everything behind a modal dialog is inert, so a notice there could be neither read out nor dismissed.
  const region = document.querySelector("dialog:modal .dialog-notices") ?? find("#notices", HTMLElement);
  region.replaceChildren(notice);
  if (tone === "good") fade(notice);
  return text;
}

/** @param {Element} notice */
function fade(notice) {
  setTimeout(() => (notice.matches(":hover, :focus-within") ? fade(notice) : notice.remove()), goodNewsLasts);
}

on("click", "[data-dismiss]", (button) => button.closest(".notice")?.remove());
document.querySelectorAll("#notices .notice").forEach(fade);
