// The way from the search box to its results, and an address that follows what is typed.
(() => {
  const form = document.getElementById("search");
  const results = document.getElementById("results");
  const box = form.elements.q;

  box.addEventListener("keydown", (event) => {
    const first = results.querySelector("[data-row]");
    if (event.key !== "ArrowDown" || event.isComposing || !first) return;
    event.preventDefault();
    first.focus();
  });

  results.addEventListener("keydown", ({ key, target }) => {
    if (key === "Enter" && "row" in target.dataset) target.querySelector("[data-key=o]").click();
  });

  form.addEventListener("htmx:afterRequest", ({ detail: { successful, xhr } }) => {
    if (!successful) return;
    history.replaceState(null, "", xhr.responseURL);
    const told = [...results.querySelectorAll("[data-announce]")].map((one) => one.textContent);
    document.getElementById("announcer").textContent = told.join(" ");
  });
})();
