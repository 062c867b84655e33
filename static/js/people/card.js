// A player's card gets out of the way when the table calls, and what was typed in it is kept.

const TYPING_PAUSE_MS = 1200;

const dialog = document.getElementById("dialog");
const drafts = new Map(); // by the card's address, until the site has saved them
let isPutAway = false;
let typedAt = Number.NEGATIVE_INFINITY;

const openCard = () => dialog.querySelector("[data-card]");

function keepDraft() {
  const form = openCard();
  if (!form) return;
  const { note, colour } = form.elements;
  drafts.set(form.dataset.card, { note: note.value, colour: colour.value });
}

function restoreDraft(form) {
  const draft = drafts.get(form.dataset.card);
  const { note, colour } = form.elements;
  if (!draft || (draft.note === note.value && draft.colour === colour.value)) return;
  note.value = draft.note;
  colour.value = draft.colour;
  form.querySelector("[data-unsaved]").hidden = false;
}

// If this fails, the draft is still there when the card is next opened.
async function saveDraft(form) {
  const address = form.dataset.card;
  const draft = drafts.get(address);
  if (!draft) return;
  const body = new URLSearchParams(new FormData(form));
  const answer = await fetch(address, { method: "POST", body }).catch(() => null);
  if (!answer?.ok || answer.redirected) fairfelt.say("noteNotSaved", { briefly: true });
  else if (drafts.get(address) === draft) drafts.delete(address);
}

dialog.addEventListener("input", keepDraft);

dialog.addEventListener("htmx:after:request", ({ target, detail }) => {
  if (detail.ctx.response.status === 200) drafts.delete(target.dataset.card);
});

new MutationObserver(() => {
  if (!dialog.querySelector(".player-card")) return;
  if (openCard()) restoreDraft(openCard());
  // A late answer, such as an upload's, must not cover the buttons again.
  const isRefusal = dialog.querySelector("[role=alert]:not([hidden])");
  if (isPutAway && !isRefusal) dialog.close();
}).observe(dialog, { childList: true });

document.addEventListener("attention", ({ timeStamp }) => {
  if (!dialog.querySelector(".player-card")) return;
  if (openCard()) saveDraft(openCard());
  if (document.activeElement.id === "player-note") typedAt = timeStamp;
  isPutAway = true;
  dialog.close();
});

document.addEventListener("click", ({ target }) => {
  if (target.closest(".face")) isPutAway = false;
});

// The rest of a sentence must not reach the table, where F folds.
addEventListener(
  "keydown",
  (event) => {
    const isTyping = event.timeStamp - typedAt < TYPING_PAUSE_MS;
    if (event.target.id === "player-note") typedAt = event.timeStamp;
    else if (isPutAway && isTyping) {
      typedAt = event.timeStamp;
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);
