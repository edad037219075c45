// Fills a schedule's fields from one of the usual choices, and offers the time zones.
import { find, on } from "./kit/dom.js";

on("change", "#usual-schedule", (choice) => {
  const [cron, zone] = [find("#cron", HTMLInputElement), find("#zone", HTMLInputElement)];
  if (!cron.value) zone.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
  cron.value = /** @type {HTMLSelectElement} */ (choice).value;
  cron.dispatchEvent(new Event("input", { bubbles: true }));
});

on("input", "#cron", (cron) => {
  const [usual, { value }] = [find("#usual-schedule", HTMLSelectElement), /** @type {HTMLInputElement} */ (cron)];
  if (!value) return;
  usual.querySelector("[data-typed]")?.remove();
  if (![...usual.options].some((option) => option.value === value)) {
    usual.appendChild(new Option("At other times", value)).dataset.typed = "";
  }
  usual.value = value;
});

on("focusin", "#zone", () => {
  find("#zones", HTMLElement).replaceChildren(...Intl.supportedValuesOf("timeZone").map((name) => new Option(name)));
});
