// The picker shows a choice before it is saved, and sends a picture as soon as one is chosen.

const dialog = document.getElementById("dialog");

function preview(form, changed) {
  const { character, ground } = form.elements;
  if (changed.name === "ground") {
    for (const drawing of form.querySelectorAll("img[data-ground]")) {
      drawing.dataset.ground = ground.value;
    }
  }
  const chosen = [...character].find((each) => each.checked)?.nextElementSibling;
  if (chosen) form.querySelector(".who .avatar").replaceWith(chosen.cloneNode());
}

function send(form, field) {
  const [file] = field.files;
  if (!file) return;
  const isTooLarge = file.size > Number(field.dataset.most);
  const error = form.querySelector("[role=alert]");
  error.textContent = isTooLarge ? field.dataset.tooLarge : "";
  error.hidden = !isTooLarge;
  form.querySelector("[data-sending]").hidden = isTooLarge;
  if (isTooLarge) field.value = "";
  else field.form.requestSubmit();
}

dialog.addEventListener("change", ({ target }) => {
  const form = target.closest(".picker");
  if (form && target.type === "file") send(form, target);
  else if (form) preview(form, target);
});

// An answer replaces the whole picker, so if it is still here, none came.
dialog.addEventListener("htmx:finally:request", ({ target }) => {
  if (target.id !== "picture-upload" || !target.isConnected) return;
  target.elements.picture.value = "";
  dialog.querySelector("[data-sending]").hidden = true;
  const error = dialog.querySelector("[role=alert]");
  Object.assign(error, { textContent: fairfelt.words.unsure, hidden: false });
});
