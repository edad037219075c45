// The SQL editor: line numbers, names put in at the caret, and a warning before unsaved SQL is lost.
import { find, on } from "./kit/dom.js";
import "./studio/search.js";

const sql = find("#sql", HTMLTextAreaElement);
const numbers = find("#line-numbers", HTMLElement);
const preview = find("#try", HTMLElement);

/** @param {number} [faulty] the line that an error names */
function numberLines(faulty) {
  const lines = sql.value.split("\n").map((_, index) => {
    const number = document.createElement(index + 1 === faulty ? "mark" : "span");
    number.textContent = `${index + 1}\n`;
    return number;
  });
  numbers.replaceChildren(...lines);
  numbers.scrollTop = sql.scrollTop;
}

numberLines();
sql.addEventListener("input", () => numberLines());
sql.addEventListener("scroll", () => (numbers.scrollTop = sql.scrollTop));
document.addEventListener("htmx:after:swap", () => {
  const problem = document.querySelector("#sql-problem")?.textContent;
  numberLines(Number(problem?.match(/^Line (\d+) of/)?.[1]));
});

on("click", "[data-insert]", ({ dataset: { insert } }) => {
  const apart = /[^\s(.]$/.test(sql.value.slice(0, sql.selectionStart)) ? " " : "";
  sql.focus();
  document.execCommand("insertText", false, apart + insert); // unlike setRangeText, this can be undone
});

on("keydown", "#sql-editor", (_, event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  preview.click();
});
on("submit", "#sql-editor", (_, event) => event.preventDefault());
on("click", "#stop", () => preview.dispatchEvent(new CustomEvent("htmx:abort", { bubbles: true })));

addEventListener("beforeunload", (event) => {
  // With the dialog open, it is a save that leaves the page.
  if (sql.value !== sql.defaultValue && !document.querySelector("#dialog > dialog")) event.preventDefault();
});
