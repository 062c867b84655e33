// Keeps the fields of templates/tables/game_fields.html in step. The server draws them so at first.

const named = (form, name) => [...form.querySelectorAll(`[name="${name}"]`)];
const ticked = (form) => named(form, "games").filter((box) => box.checked);

// The first game of a mix is always one of the mix.
function keepFirstInMix(form, changed) {
  const { game } = form.elements;
  const boxes = ticked(form);
  if (boxes.some((box) => box.value === game.value)) return;
  if (changed.name === "games") {
    game.value = boxes[0]?.value ?? game.value;
    return;
  }
  // A lone tick is only the game that was chosen before.
  if (boxes.length === 1) boxes[0].checked = false;
  named(form, "games").find((box) => box.value === game.value).checked = true;
}

function showShortfalls(form, games) {
  const { game, seats, bomb_game: bombGame, double_board: twoBoards } = form.elements;
  for (const note of form.querySelectorAll("[data-shortfall]")) {
    const concerned = {
      mix: games.filter((code) => code !== game.value),
      boards: !twoBoards.checked ? [] : bombGame.value ? [bombGame.value] : games,
    }[note.dataset.shortfall];
    const isTooMany = Number(seats.value) > Number(note.dataset.most);
    note.hidden = !(isTooMany && concerned.includes(note.dataset.game));
  }
}

function follow(changed) {
  const { form } = changed;
  const choice = form?.querySelector(".games-field");
  if (!choice) return;
  const isMixed = form.elements.mix.value !== "one";
  if (isMixed) keepFirstInMix(form, changed);
  const others = isMixed ? ticked(form).map((box) => box.value) : [];
  const games = [form.elements.game.value, ...others];
  choice.classList.toggle("is-mixed", isMixed);
  for (const radio of named(form, "game")) {
    radio.closest("label").hidden = isMixed && !games.includes(radio.value);
  }
  // Or emptying the ante would hide what still needs one.
  const bombKind = form.querySelector(".bomb-kind");
  if (bombKind?.contains(changed)) bombKind.classList.add("in-use");
  showShortfalls(form, games);
}

// On the document, since a host's dialog comes and goes.
document.addEventListener("change", ({ target }) => follow(target));

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-ticks-all]")) return;
  const boxes = named(target.form, "games");
  for (const box of boxes) box.checked = true;
  // As a tick by hand would, for a tournament's outlook too.
  for (const type of ["input", "change"])
    boxes[0].dispatchEvent(new Event(type, { bubbles: true }));
});

// A browser puts back what was chosen when one returns to the page, and tells nobody.
window.addEventListener("pageshow", () => {
  for (const radio of document.querySelectorAll(".games-field [name=mix]:checked")) follow(radio);
});
