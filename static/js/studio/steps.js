// The draft as it is, was and may be again. All three are kept with the page's address, so a reload loses none.

const mostSteps = 100;

/** @type {{past: string[], future: string[]}} */
const { past = [], future = [] } = history.state ?? {};
let present = "";

/** @param {string} state */
const draftIn = (state) => new URLSearchParams(state).get("draft");

/**
 * Returns the state that a request is about: the present one, or the one that a step would lead to.
 * @param {string | null} step
 */
export function stateAfter(step) {
  return (step === "undo" ? past.at(-1) : step === "redo" ? future.at(-1) : undefined) ?? present;
}

/** @param {string | undefined} step */
export const canTake = (step) => (step === "undo" ? past : future).length > 0;

/**
 * @param {string} state the one that is now on screen
 * @param {string | null} step the undo or redo that led to it, if one did
 */
export function arrive(state, step) {
  if (step) {
    const [from, to] = step === "undo" ? [past, future] : [future, past];
    if (from.pop()) to.push(present);
  } else if (present && draftIn(state) !== draftIn(present)) {
    if (past.push(present) > mostSteps) past.shift();
    future.length = 0;
  }
  present = state;
}

/** Writes the draft and its steps into the page's place in the browser's history. */
export function keep() {
  history.replaceState({ ...history.state, htmx: true, past, future }, "", `?${present}`);
}
