// The one way for a script to leave the page. Starting to leave cancels whatever navigation is under
// way, so asking twice would never reach a slow page, and would lose a form's answer.

let patienceMs = 10_000;
let busyUntil = 0;
let isWaiting = false;

function whenFree(go) {
  if (isWaiting) return;
  isWaiting = true;
  const attempt = () => {
    const wait = busyUntil - performance.now();
    if (wait > 0) return setTimeout(attempt, wait);
    [isWaiting, busyUntil] = [false, performance.now() + patienceMs];
    patienceMs *= 2;
    go();
  };
  attempt();
}

export function reload() {
  whenFree(() => location.reload());
}

// There is nothing to go back to at a table that the player is taken from.
export function goTo(address) {
  const isAtTable = document.querySelector(".room");
  whenFree(() => (isAtTable ? location.replace(address) : location.assign(address)));
}

window.addEventListener("submit", (event) => {
  if (!event.defaultPrevented) busyUntil = performance.now() + patienceMs;
});
