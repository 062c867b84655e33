// Fetches the last hand each time that its tab is opened.

const box = document.getElementById("last-hand");

function say(words) {
  const line = Object.assign(document.createElement("p"), { className: "hint", role: "status" });
  line.textContent = words;
  box.replaceChildren(line);
}

document.addEventListener("sheet:opened", ({ detail: tab }) => {
  if (tab !== "last-hand") return;
  // What is there would pass for the last hand until the answer came.
  say(box.dataset.loading);
  box.dispatchEvent(new Event("opened"));
});

box.addEventListener("htmx:error", ({ detail }) => {
  if (detail.error?.name === "AbortError") return;
  say(box.dataset.failed);
});
