// Keeps a popover of class "menu" beside its button and on screen, and lets the arrow keys move through it.
import { on } from "./dom.js";

const gap = 4;
const margin = 8;

/** @param {Element} menu */
function place(menu) {
  const button = document.querySelector(`[popovertarget="${CSS.escape(menu.id)}"]:not([popovertargetaction="hide"])`);
  if (!button || !(menu instanceof HTMLElement) || !menu.matches(":popover-open")) return;
  const anchor = button.getBoundingClientRect();
  const { clientWidth, clientHeight } = document.documentElement;

  const below = clientHeight - anchor.bottom - gap - margin;
  const above = anchor.top - gap - margin;
  const upwards = menu.scrollHeight > below && above > below;
  menu.style.maxHeight = `${upwards ? above : below}px`;
  menu.style.top = upwards ? "auto" : `${anchor.bottom + gap}px`;
  menu.style.bottom = upwards ? `${clientHeight - anchor.top + gap}px` : "auto";

  menu.style.left = "0"; // so that its width is measured with all the room there is
  const width = menu.offsetWidth;
  const left = anchor.left + width > clientWidth - margin ? anchor.right - width : anchor.left;
  menu.style.left = `${Math.max(margin, Math.min(left, clientWidth - margin - width))}px`;
}

function placeAll() {
  document.querySelectorAll(".menu:popover-open").forEach(place);
}

// The frame after beforetoggle is the first in which the menu has a size, and it is not yet painted.
on("beforetoggle", ".menu", () => requestAnimationFrame(placeAll));
document.addEventListener("htmx:after:swap", placeAll);
addEventListener("resize", placeAll);
addEventListener("scroll", placeAll, { capture: true, passive: true });

// Later, so that the item is still shown when its own click takes effect.
on("click", ".menu :is(a, button).menu-item:not([popovertarget])", (item) => {
  setTimeout(() => /** @type {HTMLElement | null} */ (item.closest(".menu:popover-open"))?.hidePopover());
});

document.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const menu = [...document.querySelectorAll(".menu:popover-open")].at(-1);
  const focused = document.activeElement;
  if (!step || !menu || focused?.matches("select, textarea, input:not([type=search], [type=checkbox])")) return;
  const items = /** @type {HTMLElement[]} */ ([...menu.querySelectorAll(".menu-item:not(:disabled, [hidden])")]);
  if (items.length === 0) return;
  event.preventDefault();
  const current = items.findIndex((item) => item.contains(focused));
  const next = current < 0 && step < 0 ? -1 : (current + step) % items.length;
  items.at(next)?.focus();
});
