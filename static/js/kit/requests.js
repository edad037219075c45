// Shows that an htmx request is slow, and says why when one fails.
import { find } from "./dom.js";
import { notify } from "./notices.js";

const slowAfter = 250;
const retryAfter = 2000;

/** @type {Set<unknown>} */
const pending = new Set();
let slowTimer = 0;
/** @type {HTMLElement | undefined} the text of a notice that the next good answer makes untrue */
let outage;

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  if (ctx.sourceElement.closest("[data-quiet]")) return;
  if (pending.size === 0) slowTimer = setTimeout(() => showBusy(true), slowAfter);
  pending.add(ctx);
  document.documentElement.dataset.busy = "";
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  pending.delete(ctx);
  if (pending.size > 0) return;
  clearTimeout(slowTimer);
  showBusy(false);
  delete document.documentElement.dataset.busy;
});

/** @param {boolean} busy */
function showBusy(busy) {
  find(".busy-bar", HTMLElement).hidden = !busy;
}

document.addEventListener("htmx:after:request", (event) => {
  const { response, text } = event.detail.ctx;
  if (!response) return;
  if (response.status < 400) outage?.closest(".notice")?.remove();
  // Only what the server drew for the purpose may be swapped in: never a problem report or a proxy's error page.
  if (response.status >= 400 && !response.headers.has("Almanac-View")) {
    event.preventDefault();
    reportFailure(response.status, response.headers.get("Content-Type"), text ?? "");
  }
});

/**
 * Shows why the server refused a request. A status of 0 means that it was not reached.
 * @param {number} status
 * @param {string | null} contentType
 * @param {string} body
 */
export function reportFailure(status, contentType, body) {
  if (status === 0) {
    const cause = navigator.onLine ? "The server cannot be reached." : "You are offline.";
    outage = notify(`${cause} Check your connection, then try again.`, "bad");
  } else if (status === 401) {
    // Leaving the page would lose what was typed.
    const link = Object.assign(document.createElement("a"), { href: "/login", target: "_blank" });
    link.textContent = "Sign in in a new tab";
    outage = notify("You are signed out. ", "bad");
    outage.append(link, ", then try again here.");
  } else if (contentType === "application/problem+json") {
    notify(JSON.parse(body).detail, "bad");
  } else {
    notify(`The server answered with error ${status}. Try again in a moment.`, "bad");
  }
}

document.addEventListener("htmx:error", ({ detail: { ctx } }) => {
  if (ctx && ctx.text === undefined) reportFailure(0, null, "");
});

// A page that is waiting for slow work goes on asking through a restart of the server.
document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  const poll = ctx.sourceElement;
  if (poll.matches('[hx-trigger$="retry"]') && (ctx.response?.status ?? 500) >= 500) {
    setTimeout(() => poll.isConnected && poll.dispatchEvent(new Event("retry")), retryAfter);
  }
});
