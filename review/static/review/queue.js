// Offers the rest of the queue when cards wait that the page neither holds nor can load.
(() => {
  const queue = document.getElementById("queue");

  function offerOthers() {
    const others = document.querySelector("[data-left]");
    if (!others) return;
    const allHere = queue.querySelectorAll("[data-open]").length >= Number(others.dataset.left);
    others.hidden = allHere || Boolean(queue.querySelector("[data-more]"));
  }

  document.addEventListener("htmx:afterRequest", offerOthers);
  offerOthers();
})();
