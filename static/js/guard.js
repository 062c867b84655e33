// A button ignores a tap that was already on its way: when an update has just brought it or changed
// its meaning, and when it has just come under the finger. So a double tap counts once.

const SETTLE_MS = 450;
// The answer to a first tap can take this long to move another button to the same spot.
const TAP_LASTS_MS = 3000;
const FINGER_PX = 16;
const LIVE = ".dock button, .game-bar button, #host button, .offer button, .talks button";

let seenAt = new Map();
let held = [];
let tap = earlierTap();
let timer;

// A plain form's answer is a new page, which may have the next Confirm in the same place.
function earlierTap() {
  try {
    return JSON.parse(sessionStorage.getItem("tap"));
  } catch {
    return null;
  }
}

function noteTap({ clientX: x, clientY: y }) {
  tap = { x, y, at: Date.now() };
  try {
    sessionStorage.setItem("tap", JSON.stringify(tap));
  } catch {
    // Without storage, this page alone knows of it.
  }
}

// A turn's forms have ids of their own, so Call in one turn is not Call in the next.
function meaning({ form, value }) {
  const about = [...(form?.querySelectorAll("[type=hidden]:not([name=csrf_token])") ?? [])];
  const names = [form?.getAttribute("id"), form?.getAttribute("action")];
  return JSON.stringify([...names, ...about.map((field) => field.value), value]);
}

function isDeed(button) {
  const { form, type } = button;
  const isSent = form?.matches("[method=post], [hx-post], [hx-ws\\:send]");
  return (isSent && type === "submit") || button.hasAttribute("hx-post");
}

function isUnderFinger(button) {
  const { left, right, top, bottom } = button.getBoundingClientRect();
  return Math.max(left - tap.x, tap.x - right, top - tap.y, tap.y - bottom) < FINGER_PX / 2;
}

// Each way in which a button can be new, with the buttons that it is true of.
function sightings() {
  const isRecent = Math.abs(Date.now() - tap?.at) < TAP_LASTS_MS;
  // The dock's parts hide each other. Other buttons are hidden only by the player's own doing.
  const live = [...document.querySelectorAll(LIVE)].filter(
    (it) => it.offsetParent || !it.closest(".dock"),
  );
  const tapped = isRecent ? [...document.querySelectorAll("button")].filter(isDeed) : [];
  return [
    ...live.map((it) => [meaning(it), it]),
    ...tapped.filter(isUnderFinger).map((it) => [`${tap.at} ${meaning(it)}`, it]),
  ];
}

function guard() {
  const [now, all] = [performance.now(), sightings()];
  seenAt = new Map(all.map(([key]) => [key, seenAt.get(key) ?? now]));
  const fresh = all.filter(([key]) => now - seenAt.get(key) < SETTLE_MS).map(([, it]) => it);
  for (const button of held) button.removeAttribute("aria-disabled");
  for (const button of fresh) button.setAttribute("aria-disabled", "true");
  held = fresh;
  clearTimeout(timer);
  if (held.length) timer = setTimeout(guard, 50);
}

// Enter in a field is no stray tap, though the browser delivers it as a click.
document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("button");
    const isTyped =
      event.detail === 0 && document.activeElement.matches("input[type=text], input:not([type])");
    if (held.includes(button) && !isTyped) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.detail && event.target.closest("button, a")) noteTap(event);
  },
  { capture: true },
);

document.addEventListener("click", guard);
document.addEventListener("htmx:ws:after:message:incoming", guard);
new MutationObserver(guard).observe(document.body, { childList: true, subtree: true });
guard();
