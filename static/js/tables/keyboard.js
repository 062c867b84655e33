// iOS lays its keyboard over the page rather than shrinking it, which would cover the buttons.

// Under these heights a phone has its keyboard up, whichever way it makes room for it.
const [UPRIGHT, ON_ITS_SIDE] = [480, 260];

const room = document.querySelector(".room");

window.visualViewport?.addEventListener("resize", ({ target: view }) => {
  const isCovered = view.scale === 1 && view.height < innerHeight - 1;
  const height = isCovered ? view.height : innerHeight;
  room.style.setProperty("--visible-height", isCovered ? `${height}px` : "");
  room.toggleAttribute("data-keyboard", height <= (innerWidth < 600 ? UPRIGHT : ON_ITS_SIDE));
  if (isCovered) scrollTo(0, 0);
});
