// Rewrites the times that the server drew in UTC into the reader's zone.
const clock = new Intl.DateTimeFormat("en-GB", { timeStyle: "short" });
const day = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium" });
const full = new Intl.DateTimeFormat("en-GB", { dateStyle: "full", timeStyle: "long" });

/** @param {Date} moment */
function nameDay(moment) {
  const today = new Date();
  const yesterday = new Date(today.getFullYear(), today.getMonth(), today.getDate() - 1);
  const names = { [today.toDateString()]: "today", [yesterday.toDateString()]: "yesterday" };
  return names[moment.toDateString()] ?? day.format(moment);
}

/** @param {(moment: Date) => string} describeDay */
function localise(describeDay) {
  for (const time of document.querySelectorAll("time")) {
    if (!("local" in time.dataset)) continue;
    const moment = new Date(time.dateTime);
    time.textContent = `${describeDay(moment)} ${clock.format(moment)}`;
    time.title = full.format(moment);
  }
}

localise(nameDay);
document.addEventListener("htmx:after:settle", () => localise(nameDay));
// On paper, "today" would soon be untrue.
addEventListener("beforeprint", () => localise(day.format));
addEventListener("afterprint", () => localise(nameDay));
