// Puts a bubble by its speaker, at the largest size for which there is room.

import { covers, freeSpot, gap, grown, middle } from "./free-spot.js";

const VITAL = `.felt .card, .board, .seat > .bet, .bet > *, .plate b, .clock, .disc, .odds > *, .tags em, .sit,
  #pot > *, #status > *, #hole p, #bomb span, #lull, #plaque > *, .taken-by, .felt-tools .tool, .sheet, .help, .bubble`;
const RATHER_NOT = ".plate, .felt .avatar, .tags i, #deal, #rail span";
const TAIL = 9;
// A bubble that cannot touch its speaker's seat names them instead.
const NAMED_REACH = 120;
// The widest in ems, and the most lines.
const SHAPES = [
  [13, 3],
  [8.5, 3],
  [13, 2],
  [8.5, 2],
  [6, 3],
  [11, 1],
  [5.5, 2],
  [7, 1],
  [4, 1],
];
const WORDS = [...SHAPES, [13, 2, NAMED_REACH], [11, 1, NAMED_REACH], [7, 2, NAMED_REACH]];
const PICTURES = [[3.6], [3], [2.4], [2]];

const stage = document.querySelector(".stage");
const placed = new WeakMap();
const boxOf = (element) => element.getBoundingClientRect();
const boxes = (elements) => elements.map(boxOf).filter(({ width, height }) => width && height);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
// Chips and cards in flight are gone before a bubble could dodge them.
const vitalFor = (bubble) =>
  boxes(all(VITAL).filter((thing) => thing !== bubble && !thing.closest(".flights")));

function speakerOf(bubble) {
  const place = document.getElementById(`seat-${bubble.dataset.from}`)?.closest(".place");
  return place?.querySelector(".plate")
    ? boxes([...all(".avatar", place), ...all(".plate", place)])
    : [];
}

function point(bubble, spot, speaker, vital) {
  const [x, y] = middle(speaker.reduce((a, b) => (gap(spot, b) < gap(spot, a) ? b : a)));
  // From the bubble's spine, so that the tail never leaves by a rounded corner.
  const [width, height] = [spot.right - spot.left, spot.bottom - spot.top];
  const radius = bubble.dataset.reaction ? width / 2 : 10;
  const along = (to, length) => Math.max(radius, Math.min(to, length - radius));
  const [fromX, fromY] = [along(x - spot.left, width), along(y - spot.top, height)];
  const [across, down] = [x - spot.left - fromX, y - spot.top - fromY];
  const turn = Math.atan2(down, across);
  const out = (by) => [fromX + by * Math.cos(turn), fromY + by * Math.sin(turn)];
  const [tailX, tailY] = out(radius - 1);
  const [tipX, tipY] = out(radius + TAIL - 4).map((by, axis) => by + [spot.left, spot.top][axis]);
  const tip = grown({ left: tipX, right: tipX, top: tipY, bottom: tipY }, 1);
  bubble.style.setProperty("--tail-x", `${tailX}px`);
  bubble.style.setProperty("--tail-y", `${tailY}px`);
  bubble.style.setProperty("--tail-turn", `${turn}rad`);
  // One that lies on the speaker's face needs none.
  return Math.hypot(across, down) > radius && !covers(tip, vital);
}

function shape(bubble, [widest, lines = 1, reach]) {
  bubble.style.setProperty("--widest", `${widest}em`);
  bubble.style.setProperty("--lines", lines);
  bubble.classList.toggle("named", reach !== undefined);
}

// What a shape costs the reader: words that are cut off, a small picture, or distance.
function lossOf(copy, [widest, lines, reach]) {
  const words = copy.querySelector("p");
  if (!words) return (PICTURES[0][0] - widest) * 100;
  const isCut = words.scrollHeight > words.clientHeight + 2;
  return (isCut ? 650 - 15 * widest * lines : 0) + (reach ? 300 : 0);
}

// With a copy for each shape, the page is laid out only once.
function measure(bubble) {
  const shapes = bubble.dataset.reaction ? PICTURES : WORDS;
  const copies = shapes.map((each) => {
    const copy = Object.assign(bubble.cloneNode(true), { hidden: false });
    Object.assign(copy.style, { left: 0, top: 0, animation: "none" });
    shape(copy, each);
    return copy;
  });
  bubble.after(...copies);
  const sized = copies.map((copy, index) => {
    const each = shapes[index];
    return { each, size: boxOf(copy), loss: lossOf(copy, each) };
  });
  for (const copy of copies) copy.remove();
  return sized.sort((one, other) => one.loss - other.loss);
}

function choose(bubble, scene) {
  const tried = new Set();
  let best;
  for (const { each, size, loss } of measure(bubble)) {
    if (loss >= best?.total) break;
    // Short words are the same size in most shapes.
    const key = `${size.width} ${size.height}`;
    const spot = !tried.has(key) && freeSpot(size, each[2] ?? TAIL, scene);
    tried.add(key);
    const total = spot ? loss + spot.hidden / 4 : Infinity;
    if (total < (best?.total ?? Infinity)) best = { spot, each, total };
  }
  return best;
}

function move(bubble, speaker, vital) {
  const bounds = boxOf(stage);
  const isOwnFace = ({ x, y }) => x === speaker[0].x && y === speaker[0].y;
  const rather = boxes(all(RATHER_NOT)).filter(
    (box) => !(bubble.dataset.reaction && isOwnFace(box)),
  );
  const best = choose(bubble, { speaker, bounds, vital, rather });
  if (!best) return undefined;
  shape(bubble, best.each);
  bubble.style.left = `${best.spot.left}px`;
  bubble.style.top = `${best.spot.top}px`;
  return best.spot;
}

// It stays where it is for as long as it can, since moving words are hard to read. With no room
// anywhere, or nobody left in the seat, it is not shown.
export function place(bubble) {
  const [speaker, vital] = [speakerOf(bubble), vitalFor(bubble)];
  const [seatAt, layout] = [speaker, vital].map((it) => it.flatMap(middle).map(Math.round).join());
  const was = placed.get(bubble);
  if (seatAt === was?.seatAt && layout === was.layout) return;
  const canStay = seatAt === was?.seatAt && was.spot && !covers(was.spot, vital);
  const spot = canStay ? was.spot : speaker.length > 0 && move(bubble, speaker, vital);
  placed.set(bubble, { seatAt, layout, spot });
  bubble.hidden = !spot;
  const hasTail = spot && !bubble.matches(".named") && point(bubble, spot, speaker, vital);
  bubble.classList.toggle("tailed", Boolean(hasTail));
}
