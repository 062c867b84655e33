// Draws the recap's page as one picture for a chat. The browser has fonts for every name.

const WIDTH = 480;
const SCALE = 2.25;
const TALLEST = 7000; // an iPhone refuses a canvas of over 16 million pixels
const MOST_RESULTS = 40;
const [LEFT, RIGHT] = [24, WIDTH - 24];
const PLOT = { left: 76, width: 372, height: 210 };
// The dark theme's, whichever the reader has.
const INK = {
  ground: "#1d1632",
  glow: "#2c1a5c",
  line: "#41356a",
  edge: "#7768ad",
  text: "#f4f1fc",
  soft: "#b8aed6",
  gold: "#ffd166",
  up: "#6fe0a8",
  down: "#ff9aa5",
};
const SUITS = { c: "♣", d: "♦", h: "♥", s: "♠" };

const canvas = document.createElement("canvas");
const pen = canvas.getContext("2d");
const family = getComputedStyle(document.body).fontFamily;
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const wordsOf = (element) => element.textContent.trim().replace(/\s+/g, " ");

function write(text, x, y, { size = 16, weight = 400, ink = INK.text, align = "left", room }) {
  Object.assign(pen, { font: `${weight} ${size}px ${family}`, fillStyle: ink, textAlign: align });
  pen.fillText(text, x, y, room ?? RIGHT - LEFT);
}

function stroke(points, ink, width = 1, isDashed = false) {
  Object.assign(pen, { strokeStyle: ink, lineWidth: width, lineJoin: "round" });
  pen.setLineDash(isDashed ? [4, 3] : []);
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  pen.stroke();
}

function rule(y, from = LEFT, to = RIGHT, ...style) {
  const ends = [from, to].map((x) => [x, y]);
  stroke(ends, ...(style.length ? style : [INK.line]));
}

function styleOf(drawn, width) {
  const ink = getComputedStyle(drawn).getPropertyValue("--pen") || "transparent";
  return [ink, width, drawn.matches(".dashed")];
}

// Each of these draws from `top`, and returns where it ended.

function heading(element, top) {
  write(wordsOf(element), LEFT, top + 38, { size: 18, weight: 700, ink: INK.gold });
  return top + 50;
}

function results(section, top) {
  let y = heading(section.querySelector("h2"), top);
  const rows = all("li", section);
  for (const [place, row] of rows.entries()) {
    const fromAnEnd = Math.min(place, rows.length - 1 - place);
    if (fromAnEnd >= MOST_RESULTS / 2) {
      if (place === MOST_RESULTS / 2) {
        write("…", WIDTH / 2, y + 18, { ink: INK.soft, align: "center" });
        y += 32;
      }
      continue;
    }
    const [key, name, net] = row.children;
    rule(y);
    rule(y + 16, LEFT, LEFT + 22, ...styleOf(key, 4));
    write(wordsOf(name), LEFT + 32, y + 22, { room: 260 });
    const ink = INK[net.className];
    write(wordsOf(net), RIGHT, y + 22, { weight: 700, ink, align: "right", room: 130 });
    y += 32;
  }
  for (const hint of all(".hint", section)) {
    y += 20;
    write(wordsOf(hint), LEFT, y, { size: 13, ink: INK.soft });
  }
  return y;
}

function graph(svg, top) {
  const place = (element, name, size) => {
    const value = element.getAttribute(name) ?? "0";
    return Number.parseFloat(value) * (value.endsWith("%") ? size / 100 : 1);
  };
  const [x, y] = [PLOT.left, top + 24];
  for (const line of all("line", svg)) {
    const ink = line.matches(".start") ? INK.edge : INK.line;
    rule(y + place(line, "y1", PLOT.height), x, x + PLOT.width, ink);
  }
  for (const label of all("text", svg)) {
    const align = label.getAttribute("text-anchor") === "end" ? "right" : "center";
    const down = y + place(label, "y", PLOT.height) + place(label, "dy");
    const style = { size: 12, ink: INK.soft, align };
    write(wordsOf(label), x + place(label, "x", PLOT.width), down, style);
  }
  for (const line of all("polyline", svg)) {
    const onPlot = (point) => [x + (point.x * PLOT.width) / 100, y + (point.y * PLOT.height) / 100];
    stroke(Array.from(line.points, onPlot), ...styleOf(line, 2));
  }
  return y + PLOT.height + 34;
}

function cards(faces, y) {
  for (const [place, card] of faces.entries()) {
    const [x, suit] = [RIGHT - (faces.length - place) * 42 + 4, card.dataset.card[1]];
    pen.fillStyle = "#fff";
    pen.beginPath();
    pen.roundRect(x, y + 2, 38, 24, 4);
    pen.fill();
    const ink = "dh".includes(suit) ? "#cf1b38" : "#17122b";
    const text = `${card.textContent}${SUITS[suit]}\ufe0e`; // as a letter, not an emoji
    write(text, x + 19, y + 20, { size: 15, weight: 700, ink, align: "center", room: 34 });
  }
}

function pots(list, top) {
  let y = top;
  for (const pot of list.children) {
    rule(y);
    write(wordsOf(pot.querySelector("b")), LEFT, y + 23, { weight: 700 });
    y += 30;
    for (const row of all("div", pot)) {
      const faces = all(".card", row);
      const room = faces.length ? 210 : undefined;
      write(wordsOf(row.firstElementChild), LEFT, y + 19, { size: 15, ink: INK.soft, room });
      cards(faces, y);
      y += 28;
    }
    y += 8;
  }
  return y - 8;
}

function everything() {
  write(wordsOf(document.getElementById("recap-title")), LEFT, 48, { size: 26, weight: 700 });
  write(wordsOf(document.getElementById("recap-when")), LEFT, 72, { size: 14, ink: INK.soft });
  let y = results(document.getElementById("recap-results"), 76);
  for (const chapter of all(".chapter")) {
    const [title, svg, potsTitle, list] = chapter.children;
    y = pots(list, heading(potsTitle, graph(svg, heading(title, y))));
  }
  return y + 24;
}

function picture() {
  const height = everything(); // once just to measure it
  const scale = Math.min(SCALE, TALLEST / height);
  Object.assign(canvas, { width: WIDTH * scale, height: height * scale });
  pen.scale(scale, scale);
  const ground = pen.createLinearGradient(0, 0, 0, 240);
  ground.addColorStop(0, INK.glow);
  ground.addColorStop(1, INK.ground);
  pen.fillStyle = ground;
  pen.fillRect(0, 0, WIDTH, height);
  everything();
  return new Promise((done) => canvas.toBlob(done));
}

// Before any tap, since Safari lets a page share only straight after one.
async function offer(save, share) {
  await document.fonts.load(`700 16px ${family}`).catch(() => {});
  const file = new File([await picture()], save.download, { type: "image/png" });
  Object.assign(save, { href: URL.createObjectURL(file), hidden: false });
  share.hidden = !navigator.canShare?.({ files: [file] });
  // It rejects when the player thinks better of it.
  share.addEventListener("click", () => navigator.share({ files: [file] }).catch(() => {}));
}

const saveLink = document.getElementById("save-picture");
if (saveLink) offer(saveLink, document.getElementById("share-picture"));
