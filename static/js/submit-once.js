// A second tap would cancel the first request's answer, and with it a new sign-in's cookie.

const PATIENCE_MS = 5000;
const isThisMachine = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
let sentAt = Number.NEGATIVE_INFINITY;

document.addEventListener("submit", (event) => {
  if (event.target.method !== "post") return;
  // The browser's own error page would take what was typed with it.
  if (!navigator.onLine && !isThisMachine) {
    event.preventDefault();
    fairfelt.say("notConnected", { briefly: true });
  } else if (event.timeStamp - sentAt < PATIENCE_MS) event.preventDefault();
  // A download leaves the page as it is, so its other buttons must go on working.
  else if (!event.submitter?.hasAttribute("data-downloads")) sentAt = event.timeStamp;
});
