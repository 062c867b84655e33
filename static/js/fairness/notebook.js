// One account's notebook on this device. It is in IndexedDB, whose transactions keep two tabs
// from overwriting each other: plain HTTP has no other lock.

export const NAME = document.getElementById("notebook").dataset.name;

const BLANK = JSON.stringify({ notes: [], earlier: {}, evidence: [] });
// Edits pile up while storage is silent, and an alarm would wait behind them.
const PATIENCE_SECONDS = 8;
const otherTabs = new BroadcastChannel(`notebook ${NAME}`);
const followers = [];
const waiting = [];
let text = BLANK;
let isKept = true;
let queue = Promise.resolve();

// Calls back with the notebook, and whether it will outlast the page, after every visit to it.
export function follow(follower) {
  followers.push(follower);
}

// Edits run in the order asked for. Resolves to what `edit` returns.
export function change(edit = () => {}) {
  return new Promise((resolve, reject) => {
    if (waiting.push({ edit, resolve, reject }) === 1) queue = queue.then(apply).catch(reportError);
  });
}

// All that are waiting share a transaction, or slow storage would fall ever further behind.
async function apply() {
  let book;
  let answers;
  const rewrite = (stored) => {
    book = JSON.parse(stored);
    answers = waiting.splice(0).map((each) => attempt(each, book));
    text = JSON.stringify(book);
    return text;
  };
  // With storage off, full or silent, the notes go on in this page's memory.
  const whileAwaited = (stored) => (isKept ? rewrite(stored) : stored);
  if (isKept) isKept = await inTime(transact(whileAwaited)).catch(() => false);
  if (!answers) rewrite(text);
  for (const answer of answers) answer();
  for (const follower of followers) follower(book, isKept);
}

// By seconds that the page was awake, since a phone freezes one in the background.
function inTime(promise) {
  let timer;
  let seconds = 0;
  const silence = new Promise((_, reject) => {
    timer = setInterval(() => ++seconds >= PATIENCE_SECONDS && reject(), 1000);
  });
  return Promise.race([promise, silence]).finally(() => clearInterval(timer));
}

// Returns a way to give the outcome, once it is stored.
function attempt({ edit, resolve, reject }, book) {
  try {
    const result = edit(book);
    return () => resolve(result);
  } catch (error) {
    return () => reject(error);
  }
}

// Opened afresh each time, since a phone may cut the connection of a page in the background.
function transact(rewrite) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("fairfelt-proof", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("notebooks");
    opening.onerror = reject;
    opening.onsuccess = () => resolve(opening.result);
  }).then((database) => rewriteIn(database, rewrite).finally(() => database.close()));
}

async function rewriteIn(database, rewrite) {
  const transaction = database.transaction("notebooks", "readwrite");
  const store = transaction.objectStore("notebooks");
  const reading = store.get(NAME);
  let isChanged = false;
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = reject;
    reading.onsuccess = () => {
      try {
        const stored = reading.result ?? BLANK;
        const rewritten = rewrite(stored);
        isChanged = rewritten !== stored;
        if (isChanged) store.put(rewritten, NAME);
      } catch (error) {
        reject(error);
      }
    };
  });
  if (isChanged) otherTabs.postMessage("changed");
  return true;
}

otherTabs.onmessage = () => change();
