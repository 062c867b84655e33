// Shows a theme the moment that it is chosen. A visitor has no account, so a cookie keeps theirs.

const LIGHT_WHEN = { dark: "not all", light: "all", device: "(prefers-color-scheme: light)" };
const YEAR_SECONDS = 365 * 24 * 60 * 60;

const choice = document.getElementById("visitors-theme");

function keep() {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
  document.cookie = `theme=${choice.value}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
}

document.addEventListener("change", ({ target }) => {
  if (target.name === "theme") document.getElementById("light").media = LIGHT_WHEN[target.value];
  if (target === choice) keep();
});

// Safari lets a script's cookie last only a week.
if (choice && choice.value !== "device") keep();
