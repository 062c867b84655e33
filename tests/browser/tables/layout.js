// What is wrong with the table's layout, in words. The test evaluates this in the page.
() => {
  const faults = [];
  const box = (it) => it.getBoundingClientRect();
  const isShown = (it) => it.checkVisibility({ visibilityProperty: true }) && box(it).width > 1;
  const shown = (selector) => [...document.querySelectorAll(selector)].filter(isShown);
  const name = (it) =>
    `${it.className || it.id || it.tagName} “${it.textContent.trim()}” ${it.closest(".place")?.dataset.spot ?? ""}`;
  const gaps = (a, b) => [
    Math.max(a.left, b.left) - Math.min(a.right, b.right),
    Math.max(a.top, b.top) - Math.min(a.bottom, b.bottom),
  ];
  const controls = shown(".room :is(button, a, input)").filter((it) => !it.closest(".sheet"));
  const things = [
    ...controls.filter((it) => !it.matches(".face")),
    ...shown(`.plate, .avatar, .held-for, .tags > *, .seat-note, .held .card, .seat > .bet data, .seat .chip, .odds, .odds .main,
      .disc, .board > *, #hole > *, #bomb span, #pot p, #pot .chip, #pot li, #deal, #rail span, #status > *,
      #result, #standing span, .no-raise, .strip .cell, #lull, #exit p, .seat .bounty, #plaque p, .seven-deuce, .offer p`).filter((it) => !it.closest(".sheet")),
  ];
  // Cards and a face are tucked behind their own plate, and tags and the hand's name sit on an edge.
  const group = (it) => {
    const together = it.closest(".seat > .bet, .place, #hole, #pot p, #pot ol") ?? it;
    return together.id === "hole" && !it.matches("p") ? document.querySelector(".place[data-spot=bottom]") : together;
  };
  const isTogether = (one, other) => group(one) === group(other) || (one.closest("#hole") && other.closest("#hole"));

  things.forEach((one, index) => {
    const a = box(one);
    if (a.left < -0.5 || a.top < -0.5 || a.right > innerWidth + 0.5 || a.bottom > innerHeight + 0.5) {
      faults.push(`${name(one)} is off the screen`);
    }
    for (const other of things.slice(0, index)) {
      const [across, down] = gaps(a, box(other));
      if (across < -1 && down < -1 && !isTogether(one, other)) {
        faults.push(`${name(one)} overlaps ${name(other)} by ${Math.round(-across)}×${Math.round(-down)}`);
      }
    }
  });
  for (const control of controls) {
    const { width, height } = box(control);
    if (Math.min(width, height) < 43.99) faults.push(`${name(control)} is ${width}×${height}`);
  }
  for (const each of shown(".plate b, #turn .button b, .sizes button, [role=checkbox], [name=amount], #result, #pot p, .strip, .cell > small, #game-strip section > *")) {
    if (each.scrollWidth > each.clientWidth + 1 || (each.id === "result" && each.scrollHeight > each.clientHeight + 1)) {
      faults.push(`${name(each)} is cut off`);
    }
  }
  const hasWords = (it) => [...it.childNodes].some((node) => node.nodeValue?.trim() && node.nodeType === Node.TEXT_NODE);
  for (const text of shown(".room *").filter(hasWords)) {
    const size = parseFloat(getComputedStyle(text).fontSize);
    if (size < 11.99) faults.push(`${name(text)} is ${size.toFixed(1)} px`);
  }
  const page = document.documentElement;
  if (page.scrollWidth > innerWidth || page.scrollHeight > innerHeight) faults.push("it scrolls");

  // A seat is its plate, face and cards. A bet's chips are nearer to their own than to any other.
  const distance = (chips, place) => {
    const own = place.matches("[data-spot=bottom]") ? shown("#hole .card") : [];
    const parts = [...place.querySelectorAll(".plate, .avatar, .held .card"), ...own].filter(isShown);
    return Math.min(...parts.map((part) => Math.hypot(...gaps(box(chips), box(part)).map((gap) => Math.max(0, gap)))));
  };
  for (const chips of shown(".seat .pile")) {
    const own = chips.closest(".place");
    const others = [...document.querySelectorAll(".place[data-spot]")].filter((it) => it !== own);
    if (others.some((other) => distance(chips, other) < distance(chips, own))) {
      faults.push(`${name(chips.parentElement)} is nearer to another seat`);
    }
  }

  // A rank and its suit are the top left of a card, which nothing of the same hand may cover.
  const context = document.createElement("canvas").getContext("2d");
  for (const card of shown("#hole [data-card], .held [data-card]")) {
    const { font, fontSize, letterSpacing } = getComputedStyle(card);
    Object.assign(context, { font, letterSpacing });
    const { left, top, right } = box(card);
    const next = card.nextElementSibling?.matches(".card") ? box(card.nextElementSibling).left : right;
    if (context.measureText(card.textContent).width > Math.min(next, right) - left + 1) {
      faults.push(`${name(card)} has no room for its rank`);
    }
    const words = card.closest("#hole")?.querySelector("p");
    if (words && box(words).top < top + 1.78 * parseFloat(fontSize) - 1) {
      faults.push(`${name(words)} covers a suit`);
    }
  }

  const hasTwoBoards = shown("#second-board").length;
  const largestOther = Math.max(0, ...shown(".held .card").map((it) => it.offsetWidth));
  if (shown(`#hole .card${hasTwoBoards ? "" : ", #board .card"}`).some((it) => it.offsetWidth < largestOther)) {
    faults.push("your cards and the board are not the largest cards");
  }
  const own = document.querySelector(`#seat-${document.getElementById("hole").dataset.seat} .plate`);
  if (own && shown(".plate").some((it) => box(it).top > box(own).top)) faults.push("you are not lowest");
  return faults;
};
