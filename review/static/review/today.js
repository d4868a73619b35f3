// Asks what has changed on Today after each answer: it may have cleared other cards, or earned the offer of a rule.
(() => {
  const on = (name, handle) => document.addEventListener(`htmx:${name}`, (event) => handle(event.detail, event));
  const watch = () => document.getElementById("watch");
  const cardsIn = (state) => [...document.querySelectorAll(`#queue > .${state}`)].map((card) => card.dataset.card);
  const hasEnded = () => Boolean(document.querySelector("#day-end .empty"));
  let ended = hasEnded();

  on("configRequest", ({ elt, parameters }) => {
    if (elt.id !== "watch") return;
    for (const state of ["open", "closed"]) for (const id of cardsIn(state)) parameters.append(state, id);
  });

  // What is read while an answer is on its way could put back the card as it was before.
  on("beforeRequest", ({ elt, requestConfig }, event) => {
    if (requestConfig.verb === "post") htmx.trigger(watch(), "htmx:abort");
    else if (elt.id === "watch" && document.querySelector("form.htmx-request")) event.preventDefault();
  });

  on("afterRequest", ({ requestConfig }) => {
    if (requestConfig.verb === "post") htmx.trigger(watch(), "look");
    if (hasEnded() && !ended) document.getElementById("day-end").scrollIntoView({ block: "nearest" });
    ended = hasEnded();
  });
})();
