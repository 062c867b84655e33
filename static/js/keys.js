// What a key means, whatever the keyboard.

const COMPOSING = 229;

// Esc and Enter belong to the input method while it offers candidates, and to nothing else here.
// Safari ends the composition before it sends the key, which only this old code then shows.
window.addEventListener(
  "keydown",
  (event) => {
    if (event.isComposing || event.keyCode === COMPOSING) event.stopImmediatePropagation();
  },
  { capture: true },
);

// The Latin letter that is typed, or else what an English keyboard has in that place.
export function plainKey({ key, code }) {
  const isOtherAlphabet = /^[\p{L}\p{M}]$/u.test(key) && !/\p{Script=Latin}/u.test(key);
  const goesByPlace = isOtherAlphabet || (code.startsWith("Digit") && !/\d/.test(key));
  return goesByPlace ? code.replace(/^(Key|Digit)/, "") : key.toUpperCase();
}
