// What every htmx request shares: a fresh CSRF token, refusals shown in place, and failures said aloud.
(() => {
  const trouble = document.getElementById("trouble");
  const announcer = document.getElementById("announcer");
  const on = (name, handle) => document.addEventListener(`htmx:${name}`, (event) => handle(event.detail));
  const isType = (xhr, type) => (xhr.getResponseHeader("Content-Type") ?? "").startsWith(type);

  // Signing in again in another tab changes the token that this page was rendered with.
  on("configRequest", ({ verb, parameters }) => {
    const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/);
    if (verb === "post" && token) parameters.csrfmiddlewaretoken = token[1];
  });

  // The second half of a double click would land on whichever button has moved under the pointer.
  document.addEventListener("click", (event) => {
    if (event.detail > 1 && event.target.closest("main button")) event.preventDefault();
  });

  on("beforeSwap", (detail) => {
    if ([409, 422].includes(detail.xhr.status) && isType(detail.xhr, "text/html")) {
      detail.shouldSwap = true;
      detail.isError = false;
    }
    if (!detail.isError) trouble.textContent = "";
  });

  on("responseError", ({ xhr }) => {
    const { expired, server } = trouble.dataset;
    const isRefusal = xhr.status < 500 && isType(xhr, "text/plain");
    trouble.textContent = isRefusal ? xhr.responseText : xhr.status === 403 ? expired : server;
  });
  on("sendError", () => (trouble.textContent = trouble.dataset.network));
  on("timeout", () => (trouble.textContent = trouble.dataset.network));
  trouble.addEventListener("click", () => (trouble.textContent = ""));

  // The pressed button has left the page, so focus goes to what took its place.
  on("afterRequest", ({ requestConfig, target, successful }) => {
    const replacement = successful && requestConfig.verb === "post" && document.getElementById(target.id);
    if (!replacement) return;
    announcer.textContent = [...replacement.querySelectorAll("[data-announce]")].map((one) => one.textContent).join(" ");
    if (document.activeElement === document.body) replacement.focus({ preventScroll: true });
  });
})();
