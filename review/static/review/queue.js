// The keyboard and the current card. Keys only press the buttons that are on the page.
(() => {
  const queue = document.getElementById("queue");
  const cards = () => [...queue.querySelectorAll(".card")];
  const current = () => queue.querySelector(".card.current");
  const isOpen = (card) => card.classList.contains("open");
  // Ids of the cards answered here, the latest last.
  let answered = [];
  let currentId;

  function select(card) {
    current()?.classList.remove("current");
    card.classList.add("current");
    currentId = card.id;
  }

  function goTo(card) {
    if (!card) return;
    select(card);
    card.focus({ preventScroll: true });
    card.scrollIntoView({ block: "nearest" });
  }

  function step(by) {
    const all = cards();
    goTo(all[all.indexOf(current()) + by] ?? current());
  }

  function nextOpen(card) {
    const all = cards();
    return all.slice(all.indexOf(card)).find(isOpen) ?? all.find(isOpen);
  }

  function inView(card) {
    const { top, bottom } = card.getBoundingClientRect();
    return bottom > 100 && top < innerHeight - 100;
  }

  function press(card, key) {
    const button = card?.querySelector(`[data-key="${key}"]`);
    if (!button || card.querySelector(".htmx-request")) return;
    // Nobody decides a card that they have scrolled away from: the first press brings it back.
    if (key === "u" || inView(card)) button.click();
    else goTo(card);
  }

  function lastAnswered() {
    const undoable = (card) => card?.querySelector('[data-key="u"]');
    return [current(), ...answered.map((id) => document.getElementById(id)).reverse()].find(undoable);
  }

  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const key = event.key.toLowerCase();
    if (event.target.matches("input, textarea, select")) {
      if (key !== "enter" && key !== "escape") return;
      goTo(event.target.closest(".card"));
    } else if (key === "j" || key === "k") step(key === "j" ? 1 : -1);
    else if (event.repeat) return; // A held key must not answer card after card.
    else if (key === "u") press(lastAnswered(), key);
    else if (key === "w") current()?.querySelector("[name=why]")?.focus();
    else if (/^[arms0-9]$/.test(key)) press(current(), key);
    else return;
    event.preventDefault();
  });

  queue.addEventListener("focusin", ({ target }) => {
    const card = target.closest(".card");
    if (card) select(card);
  });

  function tidy() {
    // A card that reopened or changed rank can come again with later ones, and that copy is the newer.
    const seen = new Set();
    for (const card of cards().reverse()) seen.has(card.id) ? card.remove() : seen.add(card.id);
    const card = document.getElementById(currentId) ?? cards().find(isOpen);
    if (card) select(card);
    const others = document.querySelector("[data-left]");
    if (others) {
      const allHere = cards().filter(isOpen).length >= Number(others.dataset.left);
      others.hidden = allHere || Boolean(queue.querySelector("[data-more]"));
    }
  }

  document.addEventListener("htmx:afterRequest", ({ detail: { requestConfig, target, xhr, successful } }) => {
    if (!successful) return;
    const stayed = currentId === target.id || !document.getElementById(currentId);
    tidy();
    const card = requestConfig.verb === "post" && document.getElementById(target.id);
    if (!card) return;
    answered = answered.filter((id) => id !== card.id);
    if (xhr.status !== 200 || !isOpen(target)) return goTo(card);
    answered.push(card.id);
    // Someone who moved on while the answer was on its way stays where they are.
    if (stayed) goTo(nextOpen(card) ?? card);
  });

  document.getElementById("keys").hidden = false;
  document.body.classList.add("keyed");
  tidy();
})();
