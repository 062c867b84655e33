// Fetches Help and the hints once, when either is first wanted: their words, script and styles.

import { fetchOnce } from "../later.js";

const ANSWER_MS = 10_000;

const panel = document.getElementById("help");
const box = panel.querySelector(".scroll");
let loading;

async function fetchWords() {
  const response = await fetch(panel.dataset.from, { signal: AbortSignal.timeout(ANSWER_MS) });
  if (!response.ok) throw new Error("No help");
  return response.text();
}

async function load() {
  const [waiting, failed] = box.children;
  [waiting.hidden, failed.hidden] = [false, true];
  try {
    const [words] = await Promise.all([
      fetchWords(),
      fetchOnce("js/joined/help.js"),
      fetchOnce("js/joined/hints.js"),
      fetchOnce("css/help/inside.css"),
    ]);
    box.innerHTML = words;
    return true;
  } catch {
    [waiting.hidden, failed.hidden] = [true, false];
    loading = undefined;
    return false;
  }
}

// Resolves to whether it is there. After a failure, the next call tries again.
export function loadHelp() {
  loading ??= load();
  return loading;
}
