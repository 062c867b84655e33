// The sheet and its tabs.

const sheet = document.querySelector(".sheet");
const tabs = [...sheet.querySelectorAll("[role=tab]")];
let opener;

// A phone shows the chat `briefly`: as a strip, without the tabs.
export function openSheet(name, { briefly = false } = {}) {
  sheet.dataset.open = name;
  sheet.toggleAttribute("data-brief", briefly);
  for (const tab of tabs) {
    const isChosen = tab.dataset.opens === name;
    tab.ariaSelected = isChosen;
    tab.tabIndex = isChosen ? 0 : -1;
    document.getElementById(tab.getAttribute("aria-controls")).hidden = !isChosen;
    if (isChosen) (tab.offsetParent ? tab : sheet).focus();
  }
  sheet.dispatchEvent(new CustomEvent("sheet:opened", { bubbles: true, detail: name }));
}

export function closeSheet() {
  if (!("open" in sheet.dataset)) return;
  delete sheet.dataset.open;
  delete sheet.dataset.brief;
  opener?.focus();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-opens]");
  if (target.closest("[data-closes-sheet]")) closeSheet();
  else if (button && sheet.contains(button)) openSheet(button.dataset.opens);
  else if (button) {
    opener = button;
    if (sheet.dataset.open === button.dataset.opens) closeSheet();
    else openSheet(button.dataset.opens, { briefly: button.dataset.opens === "chat" });
  } else if (target.closest(".felt") && !("brief" in sheet.dataset)) closeSheet();
});

sheet.addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape") closeSheet();
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (step && tabs.includes(target)) {
    openSheet(tabs.at((tabs.indexOf(target) + step) % tabs.length).dataset.opens);
  }
});

// What unfolds at the foot of a short panel would otherwise be out of sight.
document
  .querySelector(".sheet")
  .addEventListener(
    "toggle",
    ({ target }) => target.open && target.scrollIntoView({ block: "nearest" }),
    { capture: true },
  );
