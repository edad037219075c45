// Sends the files that are picked in a drop zone or dropped on its page, shows the progress, and opens their preview.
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
 * Resolves with the address of the file's preview, or with null if it did not arrive.
 * @param {HTMLElement} zone
 * @param {File} file
 * @returns {Promise<string | null>}
 */
function sendOne(zone, file) {
  const bar = find("progress", HTMLProgressElement, zone);
  const status = find("[data-status]", HTMLElement, zone);
  bar.value = 0;
  status.textContent = "Sending…";
  const request = (sending = new XMLHttpRequest());
  request.upload.addEventListener("progress", ({ loaded, total }) => {
    bar.value = loaded / (total || 1);
    status.textContent = `Sent ${size(loaded)} of ${size(total)}`;
  });
  request.open("POST", `${zone.dataset.upload}&name=${encodeURIComponent(file.name)}`);
  request.setRequestHeader("Content-Type", "application/octet-stream");
  request.send(file);
  return new Promise((resolve) => {
    const finish = () => {
      if (request.status === 201) return resolve(request.getResponseHeader("Location"));
      reportFailure(request.status, request.getResponseHeader("Content-Type"), request.responseText);
      reset();
      resolve(null);
    };
    request.addEventListener("load", finish);
    request.addEventListener("error", finish);
    request.addEventListener("abort", () => resolve(null));
  });
}

/**
 * @param {HTMLElement} zone
 * @param {File[]} files
 */
async function send(zone, files) {
  reset();
  const limit = Number(zone.dataset.limit);
  const most = find("input", HTMLInputElement, zone).multiple ? Number(zone.dataset.most) : 1;
  const large = files.find((file) => file.size > limit);
  if (large) return notify(`${large.name} is ${size(large.size)}, and the limit is ${size(limit)}.`, "bad");
  if (files.length > most) return notify(most > 1 ? `Send at most ${most} files at a time.` : "Drop one file at a time.", "bad");
  showBusy(zone, true);
  const previews = [];
  for (const [i, file] of files.entries()) {
    find("[data-name]", HTMLElement, zone).textContent = files.length > 1 ? `${file.name} (${i + 1} of ${files.length})` : file.name;
    const preview = await sendOne(zone, file);
    if (!preview) return;
    previews.push(preview);
  }
  find("progress", HTMLProgressElement, zone).removeAttribute("value");
  find("[data-status]", HTMLElement, zone).textContent = "Reading every row…";
  const batch = previews.map((preview) => `upload=${preview.split("/").at(-1)}`).join("&");
  location.assign(previews.length > 1 ? `/data/batch?${batch}` : previews[0]);
}

on("change", "[data-upload]", (zone, event) => {
  event.stopPropagation(); // a form around the zone has nothing to do with the file
  const { files } = find("input", HTMLInputElement, zone);
  if (files?.length) send(zone, [...files]);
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
  if ([...items].some((item) => item.webkitGetAsEntry()?.isDirectory)) notify("Drop files, not a folder.", "bad");
  else send(zone, [...files]);
});

// What was wrong with the old name says nothing about the new one.
on("input", "#save [aria-invalid]", (field) => {
  field.removeAttribute("aria-invalid");
  field.removeAttribute("aria-describedby");
  for (const error of document.querySelectorAll("#save .field-error, #save .form-error")) error.remove();
});

// Back may restore this page as it was left, in the middle of an upload.
window.addEventListener("pageshow", ({ persisted }) => persisted && reset());
