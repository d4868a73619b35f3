// Counts the ticked cards, and ticks them all.
(() => {
  const bar = document.getElementById("bulk");
  if (!bar) return;
  const all = document.getElementById("tick-all");
  const boxes = () => [...document.querySelectorAll("input[type=checkbox][name=cards]")];

  function count() {
    const ticked = boxes().filter((box) => box.checked).length;
    document.getElementById("ticked").textContent = ticked;
    all.checked = ticked > 0 && ticked === boxes().length;
    all.indeterminate = ticked > 0 && !all.checked;
    bar.querySelector("fieldset").disabled = !ticked;
  }

  all.addEventListener("change", () => {
    for (const box of boxes().slice(0, Number(all.dataset.atMost))) box.checked = all.checked;
  });
  document.addEventListener("change", count);
  document.addEventListener("htmx:afterRequest", ({ detail: { requestConfig, successful } }) => {
    if (successful && requestConfig.elt === bar) bar.reset();
    count();
  });
  all.closest("label").hidden = false;
  count();
})();
