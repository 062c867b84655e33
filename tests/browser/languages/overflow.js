// The words that do not fit their control, their line or the screen. The test evaluates this in the page.
async () => {
  await document.fonts.ready;
  const isShown = (it) => it.checkVisibility({ visibilityProperty: true }) && it.offsetWidth > 1;
  const scrollsSideways = (it) =>
    it && (/auto|scroll/.test(getComputedStyle(it).overflowX) && it.matches(".sideways, nav, nav *, [role=tablist], .tabs") || scrollsSideways(it.parentElement));
  const linesOf = (it) => {
    const texts = document.createTreeWalker(it, NodeFilter.SHOW_TEXT);
    const lines = [];
    while (texts.nextNode()) {
      const { currentNode: text } = texts;
      // A name is cut short on purpose.
      if (!text.data.trim() || text.parentElement.closest(".read-aloud, bdi") || !isShown(text.parentElement)) continue;
      const range = document.createRange();
      range.selectNode(text);
      lines.push(...[...range.getClientRects()].filter((line) => line.width > 1));
    }
    return lines;
  };

  const faults = [];
  const controls = "button, .button, .segments label, .sections a, [role=tab], .badge, .tags > *, .seat-note";
  for (const control of [...document.querySelectorAll(controls)].filter(isShown)) {
    const box = control.getBoundingClientRect();
    const name = `“${control.textContent.trim().replace(/\s+/g, " ")}”`;
    const isOutside = (line) => {
      const middle = (line.top + line.bottom) / 2;
      return line.left < box.left - 1 || line.right > box.right + 1 || middle < box.top || middle > box.bottom;
    };
    if (!control.matches(".face") && linesOf(control).some(isOutside)) faults.push(`${name} overflows its box`);
    if ((box.left < -0.5 || box.right > innerWidth + 0.5) && !scrollsSideways(control.parentElement)) {
      faults.push(`${name} is off the screen`);
    }
  }
  // A panel may break a name anywhere, which hides a column that is too narrow for its words.
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (texts.nextNode()) {
    const { currentNode: text } = texts;
    range.selectNode(text);
    if (range.getClientRects().length < 2 || text.parentElement.closest(".read-aloud, bdi, code") || !isShown(text.parentElement)) continue;
    for (const { 0: word, index } of text.data.matchAll(/(?<![\p{L}\d/])\p{L}\p{Ll}+(?![\p{L}\d/])/gu)) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const [first, ...rest] = range.getClientRects();
      if (rest.some((part) => part.width > 1 && part.top > first.top + first.height / 2)) faults.push(`“${word}” is broken in two`);
    }
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  return faults;
};
