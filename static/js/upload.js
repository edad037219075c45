// Sends a file that is picked in a drop zone or dropped on its page, shows the progress, and opens its preview.
import { find, on } from "./kit/dom.js";
import { notify } from "./kit/notices.js";
import { reportFailure } from "./kit/requests.js";

/** @type {XMLHttpRequest | null} */
let sending = null;

function dropZone() {
  const zone = document.querySelector("[data-upload]");
  return zone instanceof HTMLElement ? zone : null;
}

/** @param {number} bytes */
function size(bytes) {
  const power = Math.min(3, Math.max(1, Math.floor(Math.log2(bytes || 1) / 10)));
  return `${(bytes / 1024 ** power).toFixed(power > 1 ? 1 : 0)} ${["KB", "MB", "GB"][power - 1]}`;
}

/**
 * @param {HTMLElement} zone
 * @param {boolean} busy
 */
function showBusy(zone, busy) {
  find(".drop-invite", HTMLElement, zone).hidden = busy;
  find(".drop-progress", HTMLElement, zone).hidden = !busy;
}

function reset() {
  sending?.abort();
  sending = null;
  const zone = dropZone();
  if (!zone) return;
  showBusy(zone, false);
  find("input", HTMLInputElement, zone).value = ""; // or else the same file could not be picked again
}

/**
 * @param {HTMLElement} zone
 * @param {File} file
 */
function send(zone, file) {
  reset();
  const limit = Number(zone.dataset.limit);
  if (file.size > limit) {
    notify(`${file.name} is ${size(file.size)}, and the limit is ${size(limit)}.`, "bad");
    return;
  }
  const bar = find("progress", HTMLProgressElement, zone);
  const status = find("[data-status]", HTMLElement, zone);
  find("[data-name]", HTMLElement, zone).textContent = file.name;
  bar.value = 0;
  status.textContent = "Sending…";
  showBusy(zone, true);

  const request = new XMLHttpRequest();
  request.upload.addEventListener("progress", ({ loaded, total }) => {
    bar.value = loaded / (total || 1);
    status.textContent = `Sent ${size(loaded)} of ${size(total)}`;
  });
  const finish = () => {
    const preview = request.getResponseHeader("Location");
    if (request.status !== 201 || !preview) {
      reportFailure(request.status, request.getResponseHeader("Content-Type"), request.responseText);
      reset();
      return;
    }
    bar.removeAttribute("value");
    status.textContent = "Reading every row…";
    location.assign(preview);
  };
  request.addEventListener("load", finish);
  request.addEventListener("error", finish);
  request.open("POST", `${zone.dataset.upload}&name=${encodeURIComponent(file.name)}`);
  request.setRequestHeader("Content-Type", "application/octet-stream");
  request.send(file);
  sending = request;
}

on("change", "[data-upload]", (zone, event) => {
  event.stopPropagation(); // a form around the zone has nothing to do with the file
  const file = find("input", HTMLInputElement, zone).files?.[0];
  if (file) send(zone, file);
});

on("click", "[data-upload] [data-cancel]", () => {
  window.stop(); // the preview may be on its way
  reset();
});

document.addEventListener("dragover", (event) => {
  const zone = dropZone();
  if (!zone || !event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  zone.classList.add("dragging");
});

document.addEventListener("dragleave", (event) => {
  if (!event.relatedTarget) dropZone()?.classList.remove("dragging");
});

document.addEventListener("drop", (event) => {
  const zone = dropZone();
  if (!zone || !event.dataTransfer?.files.length) return;
  event.preventDefault();
  zone.classList.remove("dragging");
  const { files, items } = event.dataTransfer;
  if (files.length > 1 || items[0].webkitGetAsEntry()?.isDirectory) notify("Drop one file at a time.", "bad");
  else send(zone, files[0]);
});

// What was wrong with the old name says nothing about the new one.
on("input", "#save [aria-invalid]", (field) => {
  field.removeAttribute("aria-invalid");
  field.removeAttribute("aria-describedby");
  for (const error of document.querySelectorAll("#save .field-error, #save .form-error")) error.remove();
});

// Back may restore this page as it was left, in the middle of an upload.
window.addEventListener("pageshow", ({ persisted }) => persisted && reset());
