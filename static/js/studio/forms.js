// Shows the parts of a dialog that go with what is chosen in its selects.
import { on } from "../kit/dom.js";

function reveal() {
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("#dialog [data-when]"))) {
    const select = part.closest("form")?.elements.namedItem(part.dataset.when ?? "");
    part.hidden = !(select instanceof HTMLSelectElement && part.dataset.is?.split("|").includes(select.value));
  }
}

// A list that is on its way would lack this tick, so it is asked for again.
on("change", "#value-list input", () => "busy" in document.documentElement.dataset && htmx.trigger("#field-search", "ticked"));

on("change", "#dialog select", reveal);
// Capturing, so that a wrong field is showing by the time its dialog opens and gives it the focus.
document.addEventListener("htmx:after:swap", reveal, true);
