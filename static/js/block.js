// Drilling. A page holds each line's and each column's part of a place once; a click joins them and submits the form.
import { find, on } from "./kit/dom.js";

/**
 * @param {HTMLElement} clicked
 * @param {string | undefined} column
 * @param {string | undefined} values
 */
function drill(clicked, column, values) {
  const { drill: id, block } = /** @type {HTMLElement} */ (clicked.closest("[data-drill]")).dataset;
  const form = find(`#${id}`, HTMLFormElement);
  find("[name=at]", HTMLInputElement, form).value = `${block}.${column}${values ?? ""}`;
  form.requestSubmit();
}

on("click", "[data-drill] .figures button", (button) => drill(button, button.parentElement?.dataset.column, ""));

on("click", "[data-drill] .grid button:not(.sort)", (button) => {
  const cell = /** @type {HTMLTableCellElement} */ (button.closest("th, td"));
  const line = /** @type {HTMLTableRowElement} */ (cell.parentElement);
  if (cell.tagName === "TH") return drill(button, cell.dataset.drills ?? cell.dataset.column, cell.dataset.place ?? line.dataset.place);
  // Counted from the end, since a total's label spans several columns.
  const headings = find("thead tr:last-child", HTMLTableRowElement, /** @type {Element} */ (line.closest("table"))).cells;
  const { column, place } = headings[headings.length - line.cells.length + cell.cellIndex].dataset;
  drill(button, column, (line.dataset.place ?? "") + (place ?? ""));
});

let pointer = { x: 0, y: 0 };
on("pointerdown", "[data-drill] chart-plot", (_, event) => (pointer = { x: event.clientX, y: event.clientY }));

// A chart's point is a value and a number at once, so if it leads several ways the reader chooses.
on("click", "[data-drill] .chart a[data-place]", (point, event) => {
  event.preventDefault();
  const menu = find(".ways", HTMLElement, /** @type {Element} */ (point.closest("[data-drill]")));
  const ways = /** @type {HTMLElement[]} */ ([...menu.querySelectorAll("[data-way]")]);
  const follow = (/** @type {HTMLElement} */ way) => drill(point, way.dataset.way || point.dataset.column, point.dataset.place);
  if (ways.length === 1) return follow(ways[0]);
  for (const way of ways) way.onclick = () => follow(way);
  find(".menu-heading", HTMLElement, menu).textContent = point.textContent;
  const { x, y } = point === document.activeElement ? point.getBoundingClientRect() : pointer;
  menu.showPopover();
  menu.style.left = `${Math.max(8, Math.min(x, innerWidth - menu.offsetWidth - 8))}px`;
  menu.style.top = `${Math.max(8, Math.min(y, innerHeight - menu.offsetHeight - 8))}px`;
  menu.focus(); // not its first item, which the same press of Enter could choose
});
