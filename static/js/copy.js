// Copies or shares a field's value, or an element's text: only its `data-line`s, if it has any.
// Over plain HTTP there is no clipboard API, so it copies by way of the selection.

const SAID_MS = 2500;
const labels = new WeakMap();

function textOf(source) {
  const lines = [...source.querySelectorAll("[data-line]")];
  // biome-ignore lint/performance/useDomNodeTextContent: only this has the text as it is shown
  return source.value ?? (lines.length ? lines : [source]).map((it) => it.innerText).join("\n");
}

async function copy(source) {
  try {
    await navigator.clipboard.writeText(textOf(source));
    return true;
  } catch {
    if (source.select) {
      source.select();
      source.setSelectionRange(0, source.value.length);
    } else getSelection().selectAllChildren(source);
    document.oncopy = (event) => {
      event.clipboardData.setData("text/plain", textOf(source));
      event.preventDefault();
    };
    const isCopied = document.execCommand("copy");
    document.oncopy = null;
    return isCopied;
  }
}

document.documentElement.toggleAttribute("data-can-share", "share" in navigator);

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copies], [data-shares]");
  if (!button) return;
  const { copies, shares } = button.dataset;
  if (shares) {
    // It rejects when the player thinks better of it.
    navigator.share({ text: textOf(document.getElementById(shares)) }).catch(() => {});
    return;
  }
  if (!labels.has(button)) labels.set(button, button.textContent);
  const isCopied = await copy(document.getElementById(copies));
  button.textContent = isCopied ? fairfelt.words.copied : fairfelt.words.selected;
  setTimeout(() => {
    button.textContent = labels.get(button);
  }, SAID_MS);
});
