// The model editor: closes a dialog whose change was taken, and helps to choose datasets and a time zone.
import { find, on } from "./kit/dom.js";

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  const dialog = ctx.sourceElement.closest("dialog");
  if (ctx.response?.headers.has("HX-Retarget")) dialog?.close();
});

on("input", "#find-dataset", (box) => {
  const words = /** @type {HTMLInputElement} */ (box).value.toLowerCase().split(/\s+/);
  const choice = find(".dataset-choice", HTMLElement);
  for (const label of choice.querySelectorAll("label")) {
    label.hidden = !words.every((word) => label.dataset.path?.toLowerCase().includes(word));
  }
  find("p", HTMLElement, choice).hidden = choice.querySelector("label:not([hidden])") !== null;
});

on("keydown", "#find-dataset", (_, event) => event.key === "Enter" && event.preventDefault());

on("focusin", '[list="zones"]', () => {
  const zones = find("#zones", HTMLDataListElement);
  if (!zones.children.length) zones.append(...Intl.supportedValuesOf("timeZone").map((zone) => new Option(zone)));
});

// What was wrong with the old text says nothing about the new, which is being tried.
on("input", "form:has(#live)", (form) => {
  for (const error of form.querySelectorAll(".field-error, .form-error")) error.remove();
  for (const field of form.querySelectorAll("[aria-invalid]")) {
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-describedby");
  }
});

document.querySelector(".outline [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
