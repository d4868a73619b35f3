// The keyboard of every list. Keys only work what is on the page, which marks its parts:
//   data-row        a row, with an id and tabindex="-1"
//   data-open       a row that awaits an answer; once it has one, the next such row becomes current
//   data-cleared    a row that needs no answer any more; if it was open and current, the next open row takes over
//   data-key        what that key presses in the current row
//   data-focus-key  what that key goes to, in the current row or else outside the rows
//   data-page-key   what that key presses wherever the reader is. A capital is pressed with Shift.
//   data-enter-presses  a field in which Enter presses the button after it
//   data-more       the link that loads more rows
(() => {
  const help = document.getElementById("key-help");
  const rows = () => [...document.querySelectorAll("[data-row]")];
  const current = () => document.querySelector("[data-row].current");
  const isOpen = (row) => "open" in row.dataset;
  const control = (row, key) => row?.querySelector(`[data-key="${CSS.escape(key)}"]`);
  // Ids of the open rows that were answered here, the latest last.
  let answered = [];
  let currentId, currentIsOpen;
  // The row whose answer left none open. If one opens while the reader is still there, it is the next.
  let lastId = null;

  function select(row) {
    if (!row) return;
    current()?.classList.remove("current");
    row.classList.add("current");
    [currentId, currentIsOpen] = [row.id, isOpen(row)];
  }

  function goTo(row) {
    select(row);
    row?.focus({ preventScroll: true });
    row?.scrollIntoView({ block: "nearest" });
  }

  function step(by) {
    const all = rows();
    const next = all[all.indexOf(current()) + by];
    if (!next && by > 0) document.querySelector("[data-more]:not(.htmx-request)")?.click();
    goTo(next ?? current());
  }

  function nextOpen(row) {
    const all = rows();
    return all.slice(all.indexOf(row)).find(isOpen) ?? all.find(isOpen);
  }

  function inView(row) {
    const { top, bottom } = row.getBoundingClientRect();
    return bottom > 100 && top < innerHeight - 100;
  }

  function press(key) {
    const earlier = key === "u" ? answered.map((id) => document.getElementById(id)).reverse() : [];
    const row = [current(), ...earlier].find((one) => control(one, key));
    if (!row || row.querySelector("form.htmx-request")) return Boolean(row);
    // Nobody decides a row that they have scrolled away from: the first press brings it back.
    if (earlier.includes(row) || inView(row)) control(row, key).click();
    else goTo(row);
    return true;
  }

  function pressOnPage(key) {
    const button = document.querySelector(`[data-page-key="${CSS.escape(key)}"]`);
    if (!button?.closest(".htmx-request")) button?.click();
    return Boolean(button);
  }

  function focus(key) {
    const all = [...document.querySelectorAll(`[data-focus-key="${CSS.escape(key)}"]`)];
    const form = document.activeElement.closest("form");
    const target =
      all.find((one) => form?.contains(one)) ??
      all.find((one) => current()?.contains(one)) ??
      all.findLast((one) => !one.closest("[data-row]"));
    target?.closest("details")?.setAttribute("open", "");
    target?.focus();
    return Boolean(target);
  }

  function leave(field) {
    const row = field.closest("[data-row]");
    if (row) goTo(row);
    else field.form.querySelector("button").focus();
  }

  function endTyping(field, key) {
    if ("enterPresses" in field.dataset && key === "enter") field.nextElementSibling.click();
    else if (key === "escape" || (field.name === "why" && key === "enter")) leave(field);
    else return false;
    return true;
  }

  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || help.open) return;
    const key = event.key.toLowerCase();
    if (event.target.matches("input:not([type=checkbox]), textarea, select")) {
      if (!endTyping(event.target, key)) return;
    } else if (key === "j" || key === "k") step(key === "j" ? 1 : -1);
    else if (event.repeat) return; // A held key must not answer row after row.
    else if (key === "?") help.showModal();
    else if (key === "enter" && !event.shiftKey && event.target.closest("a, button, summary")) return;
    else if (event.shiftKey && /^\p{L}/u.test(key)) {
      if (!pressOnPage(key.toUpperCase()) && !focus(key.toUpperCase())) return;
    } else if (!press(key) && !pressOnPage(key) && !focus(key)) return;
    event.preventDefault();
  });

  document.addEventListener("focusin", ({ target }) => select(target.closest("[data-row]")));
  document.getElementById("show-keys").addEventListener("click", () => help.showModal());

  function keepPlace() {
    // A row can come again with later ones, and that copy is the newer.
    const seen = new Set();
    for (const row of rows().reverse()) seen.has(row.id) ? row.remove() : seen.add(row.id);
    select(document.getElementById(currentId) ?? rows().find(isOpen) ?? rows()[0]);
  }

  document.addEventListener("htmx:afterRequest", ({ detail: { requestConfig, target, xhr, successful } }) => {
    if (!successful) return;
    const fromOutside = !requestConfig.elt.closest("[data-row]");
    const stayed = fromOutside || currentId === target.id || !document.getElementById(currentId);
    const wasOpen = currentIsOpen;
    keepPlace();
    const row = document.getElementById(target.id);
    if (requestConfig.verb !== "post" || !row) {
      const isSpent = lastId === currentId || (wasOpen && current()?.matches("[data-cleared]"));
      const next = isSpent && nextOpen(current());
      if (next) lastId = null;
      if (next || (currentId === target.id && document.activeElement === document.body)) goTo(next || current());
      return;
    }
    answered = answered.filter((id) => id !== row.id);
    const done = xhr.status === 200;
    if (done && isOpen(target)) answered.push(row.id);
    // Someone who moved on while the answer was on its way stays where they are, unless it was refused or undone.
    if (!done || isOpen(row)) goTo(row);
    else if (stayed) goTo((isOpen(target) && nextOpen(row)) || row);
    // Keys that were meant to mend a refused value must not answer the card.
    row.querySelector("[aria-invalid]")?.focus();
    lastId = done && isOpen(target) && !nextOpen(row) ? row.id : null;
  });

  document.body.classList.add("keyed");
  keepPlace();
})();
