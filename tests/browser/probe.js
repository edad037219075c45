// Runs in every page under test, and finds things as a person does: by what they say, among what can be seen.
globalThis.probe = (() => {
  const squeeze = (text) => (text ?? "").replace(/\s+/g, " ").trim();
  const visible = (element) => element.checkVisibility({ visibilityProperty: true });
  const scope = () => [...document.querySelectorAll("dialog:modal")].at(-1) ?? document;
  const all = (selector) => [...scope().querySelectorAll(selector)].filter(visible);

  const names = (element) =>
    [element.ariaLabel, element.innerText, element.title, ...[...(element.labels ?? [])].map((label) => label.innerText)].map(squeeze);

  // A whole name wins over the start of one, and an open menu over the page, and the page over the sidebar.
  function named(selector, name) {
    const rank = (element) => (element.closest(":popover-open") ? 0 : element.closest(".sidebar") ? 2 : 1);
    const candidates = all(selector).sort((a, b) => rank(a) - rank(b));
    return (
      candidates.find((element) => names(element).includes(name)) ??
      candidates.find((element) => names(element).some((each) => each.startsWith(`${name} `)))
    );
  }

  // Until then the page's scripts may not be listening.
  const loaded = () => document.readyState === "complete";
  const settled = () => loaded() && !("busy" in document.documentElement.dataset);

  // Returns a point at which a click would reach the element, if there is one now.
  function aim(element) {
    if (!element || element.disabled || !loaded()) return null;
    for (const block of ["nearest", "center"]) {
      element.scrollIntoView({ block, inline: "nearest" });
      const box = element.getClientRects()[0];
      const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
      if (element.contains(document.elementFromPoint(x, y))) return { x, y };
    }
    return null;
  }

  const field = (label) => named("input, textarea, select", label);

  return {
    settled,
    aimAtName: (name) => aim(named("a, button, summary, input[type=checkbox], input[type=radio], [role=button]", name)),
    aimAt: (selector) => aim(all(selector)[0]),
    exists: (selector) => loaded() && document.querySelector(selector) !== null,
    shows: (text) => loaded() && squeeze(document.body.innerText).includes(squeeze(text)),
    texts: (selector) => [...document.querySelectorAll(selector)].filter(visible).map((element) => squeeze(element.innerText)),
    value: (label) => field(label)?.value,
    selectAllOf(label) {
      const input = field(label);
      if (!input || !loaded()) return false;
      input.focus();
      input.select();
      return document.activeElement === input;
    },
    choose(label, text) {
      const select = field(label);
      const option = [...(select?.options ?? [])].find((each) => squeeze(each.text) === text || each.value === text);
      if (!option || !loaded()) return false;
      option.selected = true;
      for (const type of ["input", "change"]) select.dispatchEvent(new Event(type, { bubbles: true }));
      return true;
    },
  };
})();
