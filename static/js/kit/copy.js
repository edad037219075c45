// A button with data-copy="ID" copies the value of that input.
import { find, on } from "./dom.js";
import { notify } from "./notices.js";

on("click", "[data-copy]", async (button) => {
  const input = find(`#${button.dataset.copy}`, HTMLInputElement);
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
    notify("Copied");
  } catch {
    // Browsers offer the clipboard only to https and localhost.
    notify("Press Ctrl+C or ⌘C to copy the selected text");
  }
});
