// The controls whose words do not fit them or the screen. The test evaluates this in the page.
() => {
  const isShown = (it) => it.checkVisibility({ visibilityProperty: true }) && it.offsetWidth > 1;
  const scrollsSideways = (it) =>
    it && (/auto|scroll/.test(getComputedStyle(it).overflowX) && it.matches(".sideways, nav, nav *, [role=tablist], .tabs") || scrollsSideways(it.parentElement));
  const linesOf = (it) => {
    const texts = document.createTreeWalker(it, NodeFilter.SHOW_TEXT);
    const lines = [];
    while (texts.nextNode()) {
      const { currentNode: text } = texts;
      // A name is cut short on purpose.
      if (!text.data.trim() || text.parentElement.closest(".read-aloud, bdi, [hidden]") || !text.parentElement.checkVisibility({ visibilityProperty: true })) continue;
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
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  return faults;
};
