// Sends the example with the new token, through the same endpoint as an agent.
document.getElementById("first-write").addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  const receipt = document.getElementById("receipt");
  let outcome = "failed";
  try {
    const response = await fetch(form.action, {
      method: "POST",
      headers: { Authorization: `Bearer ${form.dataset.secret}`, "Content-Type": "application/json" },
      body: form.dataset.body,
    });
    receipt.textContent = await response.text();
    if (response.ok) outcome = "written";
  } catch (error) {
    receipt.textContent = error.message;
  }
  receipt.parentElement.hidden = false;
  for (const line of form.querySelectorAll("[data-outcome]")) line.hidden = line.dataset.outcome !== outcome;
});
