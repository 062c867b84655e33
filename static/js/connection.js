// Knows whether the page is current. htmx does the reconnecting, but cannot tell by itself that
// a phone's socket has died, so a quiet one is pinged.

import { reload } from "./navigate.js";

const SIGNED_OUT = 4001;
const DROPPED = 1006;
const QUIET_MS = 3000;
const ANSWER_MS = 2500;
const ANSWER_ON_WAKING_MS = 800;
const CONNECT_MS = 4000;
const ASK_WHY_MS = 3000;
const PONG = "{}";

const root = document.documentElement;
let connection;
let timer;
let isCurrent = false;
let failures = 0;
let askedWhyAt = -ASK_WHY_MS;
let wasUnheardOf = false;

function after(milliseconds, then) {
  clearTimeout(timer);
  timer = setTimeout(then, milliseconds);
}

// The server drops a message whose stamp shows that the network sat on it.
function stamp() {
  return String(Math.round(performance.now()));
}

function ping(patience) {
  if (connection?.socket?.readyState === WebSocket.OPEN) {
    connection.socket.send(JSON.stringify({ do: "ping", sent: stamp() }));
  }
  after(patience, startAgain);
}

// A dead socket never finishes closing, so htmx is told that it has.
function startAgain() {
  const socket = connection?.socket;
  if (!socket) return;
  clearTimeout(connection.timer);
  connection.attempt = 0;
  socket.dispatchEvent(new CloseEvent("close", { code: DROPPED }));
  connection.abortController.abort();
  socket.close();
}

function setCurrent(now) {
  isCurrent = now;
  if (now) {
    failures = 0;
    wasUnheardOf = false;
    showCause("");
  }
  root.toggleAttribute("data-offline", !now);
  for (const controls of document.querySelectorAll(".needs-socket")) controls.disabled = !now;
  document.dispatchEvent(new Event(now ? "socket:current" : "socket:down"));
}

// These come together on waking. Each only replaces the one timer, so there is one attempt.
function wake() {
  if (document.hidden) return;
  if (isCurrent) ping(ANSWER_ON_WAKING_MS);
  else if (root.hasAttribute("data-offline")) after(50, reconnectNow);
}

function reconnectNow() {
  if (connection.socket.readyState === WebSocket.OPEN) ping(ANSWER_MS);
  else startAgain();
}

const socketPath = () => new URL(connection.url, location).pathname;

// A refused handshake looks like a lost network, so ask for a page that admits the same people:
// this one if the socket is its own, since a table can be broken up or a member removed.
async function isRefused() {
  const isOwn = socketPath() === `${location.pathname.replace(/\/$/, "")}/ws`;
  if (isOwn && location.pathname === "/") return false;
  try {
    const page = isOwn ? location.pathname : "/account";
    const response = await fetch(page, { method: "HEAD", redirect: "manual" });
    return response.type === "opaqueredirect" || response.status === 404;
  } catch {
    return false;
  }
}

function showCause(text) {
  for (const notice of document.querySelectorAll(".when-offline")) {
    const shown = notice.querySelector(".cause");
    if (shown?.textContent === text) continue;
    shown?.remove();
    if (!text) continue;
    notice.append(
      Object.assign(document.createElement("span"), { className: "cause", textContent: text }),
    );
  }
}

// A site that has just restarted has not heard of the socket either, so that must be so twice.
async function askWhy() {
  if (performance.now() - askedWhyAt < ASK_WHY_MS) return;
  askedWhyAt = performance.now();
  const answer = await fetch(`${socketPath()}?why`)
    .then((response) => response.json())
    .catch(() => null);
  if (isCurrent) return;
  showCause(answer && (answer.arrived || wasUnheardOf) ? answer.why : "");
  wasUnheardOf = answer?.arrived === false;
}

document.addEventListener("htmx:ws:before:connection", ({ detail }) => {
  connection = detail.connection;
  after(CONNECT_MS, startAgain);
});

document.addEventListener("htmx:ws:after:connection", ({ detail }) => {
  connection = detail.connection;
  ping(CONNECT_MS);
});

// The first pong comes behind everything that the server sends a new connection.
document.addEventListener("htmx:ws:after:message:incoming", ({ detail }) => {
  if (!isCurrent && detail.message.data === PONG) setCurrent(true);
  after(QUIET_MS, () => ping(ANSWER_MS));
});

document.addEventListener("htmx:ws:before:message:outgoing", ({ detail, target }) => {
  if (!isCurrent) {
    detail.cancelled = true;
    if (!target.hidden) fairfelt.say("notConnected", { briefly: true });
  }
  detail.message.data = JSON.stringify({ ...detail.message.values, sent: stamp() });
});

document.addEventListener("htmx:ws:close", async ({ detail }) => {
  connection = detail.connection;
  setCurrent(false);
  if (++failures > 2) askWhy();
  if (detail.code === SIGNED_OUT || (await isRefused())) reload();
});

document.addEventListener("visibilitychange", wake);
window.addEventListener("online", wake);
window.addEventListener("offline", () => isCurrent && ping(ANSWER_ON_WAKING_MS));

// The socket was closed on leaving, so a page that the browser kept is dead.
window.addEventListener("pageshow", ({ persisted }) => {
  if (persisted) location.reload();
});
