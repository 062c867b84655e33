// A sit-and-go fills one table, but an event at a set time should not turn its tenth player away.
// Once a number has been typed, it stays.

const form = document.querySelector("[data-timed-field]");

if (form) {
  const most = form.elements.most_entrants;
  const usual = { full: most.defaultValue, time: form.dataset.timedField };
  let isTyped = false;
  form.addEventListener("input", ({ target }) => {
    isTyped ||= target === most;
    // A browser can also put back what was typed before a reload.
    const isUsual = !isTyped && Object.values(usual).includes(most.value);
    if (target.name === "start" && isUsual) most.value = usual[target.value];
  });
}
