// What happens when htmx asks and no answer comes from the site. A request that is safe to repeat is
// sent again, and either way the person is told.

const ANSWER_MS = 10_000;
const UPLOAD_MS = 360_000; // as long as the site would wait for the largest picture
const LONGEST_PAUSE_MS = 3000;
const TRIES_FOR_A_READ = 3;

// A proxy's own error is no answer, and an empty one would close a dialog as if all were well.
async function ask(address, request) {
  request.signal.throwIfAborted();
  const attempt = new AbortController();
  const patience = request.body?.has?.("picture") ? UPLOAD_MS : ANSWER_MS;
  const timer = setTimeout(() => attempt.abort(), patience);
  request.signal.addEventListener("abort", () => attempt.abort());
  try {
    const response = await fetch(address, { ...request, signal: attempt.signal });
    await response.clone().arrayBuffer();
    return response.ok || response.headers.has("Content-Security-Policy") ? response : null;
  } catch (error) {
    if (request.signal.aborted) throw error;
    return null;
  } finally {
    clearTimeout(timer);
  }
}

function pause(tries) {
  const wait = Math.min(250 * 2 ** tries, LONGEST_PAUSE_MS);
  return new Promise((later) => setTimeout(later, wait));
}

// In the form, since an open dialog covers everything else. Without a code, the words go.
function tell(source, code) {
  const form = source.isConnected && source.closest("dialog .panel, #preferences");
  if (!form) return fairfelt.say(code, { briefly: true });
  form.querySelector(".no-answer")?.remove();
  if (!code) return;
  const line = Object.assign(document.createElement("p"), { className: "error no-answer" });
  line.setAttribute("role", "alert");
  line.textContent = fairfelt.words[code];
  form.insertBefore(line, form.querySelector(":scope > .last"));
  line.scrollIntoView({ block: "nearest" });
}

async function read(source, address, request) {
  let response = await ask(address, request);
  for (let tries = 1; !response && tries < TRIES_FOR_A_READ; tries++) {
    tell(source, "askingAgain");
    await pause(tries - 1);
    response = await ask(address, request);
    tell(source, !response && "noAnswer");
  }
  return response;
}

// Figures that refresh by themselves need no second try, only a warning while they are old.
let isStale = false;
async function poll(_source, address, request) {
  const response = await ask(address, request);
  if (!response || isStale) fairfelt.say(!response && "outOfDate");
  isStale = !response;
  return response;
}

async function sendOnce(source, address, request) {
  const response = await ask(address, request);
  if (!response) tell(source, "unsure");
  return response;
}

// Only the site knows whether the first one counted, so it goes on until the site says, or the form
// is closed. A payment's form is locked meanwhile, since what it shows may no longer be so.
async function sendUntilAnswered(source, address, request) {
  let response = await ask(address, request);
  if (response) return response;
  const [form, isPayment] = [source.closest("form"), request.body.has("request")];
  request.headers["Sent-Again"] = "true";
  lock(form, isPayment);
  tell(source, isPayment ? "paying" : "saving");
  for (let tries = 0; !response && source.isConnected; tries++) {
    await pause(tries);
    if (source.isConnected) response = await ask(address, request);
  }
  lock(form, false);
  tell(source, !response && "unsure");
  return response;
}

function lock(form, isLocked) {
  form.toggleAttribute("data-unanswered", isLocked);
  for (const field of form.querySelectorAll("input, [data-fills], .primary"))
    field.inert = isLocked;
}

function wayToSend({ sourceElement: source, request }) {
  if (source.matches("[hx-trigger^=every]")) return poll;
  // A form's `step` only redraws it.
  if (request.method === "GET" || request.body.has("step")) return read;
  const isRepeatable = request.body.has("request") || source.closest("#preferences");
  return isRepeatable ? sendUntilAnswered : sendOnce;
}

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  const send = wayToSend(ctx);
  ctx.fetch = async (address, request) => {
    const response = await send(ctx.sourceElement, address, request);
    if (!response) throw new Error(`No answer from ${address}`);
    return response;
  };
});
