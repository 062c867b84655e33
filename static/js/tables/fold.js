// Folding when a check is free asks first.

function ask(form, isAsking) {
  form.querySelector(".confirm")?.remove();
  const question = document.getElementById("turn-parts").content.querySelector(".confirm");
  if (isAsking) form.append(question.cloneNode(true));
  form.querySelector(isAsking ? "[data-keeps-cards]" : ".call").focus();
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-asks-first]")) ask(target.form, true);
  if (target.matches("[data-keeps-cards]")) ask(target.form, false);
});

document.addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape" && target.closest(".confirm")) ask(target.form, false);
});
