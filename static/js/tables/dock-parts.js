// The dock's wording and controls that come once, with the page.

export function dockPart(name) {
  const parts = document.getElementById("dock-parts").content;
  return parts.querySelector(`[data-part=${name}]`).cloneNode(true);
}

export function hiddenField(name, value) {
  return Object.assign(document.createElement("input"), { type: "hidden", name, value });
}
