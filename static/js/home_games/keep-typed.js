// Carries what is filled in on an invite page across a change of language, which loads it again.

const KEY = `typed ${location.pathname}`;
const fields = [...document.querySelectorAll("main form:not(.language) :is(input, select)")].filter(
  (field) => field.type !== "hidden" && field.name !== "code",
);
const stateOf = (field) => (["checkbox", "radio"].includes(field.type) ? "checked" : "value");

function keep({ target }) {
  if (!target.matches(".language")) return;
  const typed = fields.map((field) => [field.name, field[stateOf(field)]]);
  sessionStorage.setItem(KEY, JSON.stringify(typed));
}

try {
  const typed = JSON.parse(sessionStorage.getItem(KEY)) ?? [];
  sessionStorage.removeItem(KEY);
  // By name and not by place, as a form's answer can have other fields than its page.
  for (const field of fields) {
    const index = typed.findIndex(([name]) => name === field.name);
    if (index >= 0) field[stateOf(field)] = typed.splice(index, 1)[0][1];
  }
  document.addEventListener("submit", keep);
} catch {
  // This browser lets no page store anything.
}
