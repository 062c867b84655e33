// Finds where a box can lie near a seat. It knows only rectangles, so it suits any layout.

const MARGIN = 2;

function shared(one, other) {
  const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
  const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
  return across > 0.1 && down > 0.1 ? across * down : 0;
}

export function gap(one, other) {
  const across = Math.max(0, one.left - other.right, other.left - one.right);
  return Math.hypot(across, Math.max(0, one.top - other.bottom, other.top - one.bottom));
}

export const middle = ({ left, right, top, bottom }) => [(left + right) / 2, (top + bottom) / 2];

export const covers = (box, things) => things.some((thing) => shared(box, thing) > 0);

export function grown({ left, right, top, bottom }, across, down = across) {
  return { left: left - across, right: right + across, top: top - down, bottom: bottom + down };
}

const nearest = (box, others) => Math.min(...others.map((other) => gap(box, other)));

// The best place lies against something or in line with the speaker, so only those are tried.
function starts(length, [near, far], centre, edges, bounds) {
  const against = edges.flatMap((box) => [box[far], box[near] - length]);
  const all = [centre - length / 2, bounds[near], bounds[far] - length, ...against];
  return [...new Set(all)].filter((at) => at >= bounds[near] && at <= bounds[far] - length);
}

// The best place within `reach` of one of the `speaker`'s boxes and inside `bounds`, if there is
// one. It covers nothing `vital`, and as little as it can of what it would `rather` not.
export function freeSpot({ width, height }, reach, { speaker, bounds, vital, rather }) {
  const around = speaker.map((box) => grown(box, reach + width, reach + height));
  const isNear = (thing) => covers(thing, around);
  const walls = vital.filter(isNear).map((thing) => grown(thing, MARGIN));
  const others = rather.filter(isNear);
  const edges = [...walls, ...others.map((other) => grown(other, MARGIN))];
  const [x, y] = middle(speaker[0]);
  const lefts = starts(width, ["left", "right"], x, edges, bounds);
  let best;
  for (const top of starts(height, ["top", "bottom"], y, edges, bounds)) {
    const inRow = walls.filter((wall) => wall.top < top + height && wall.bottom > top);
    for (const left of lefts) {
      const box = { left, top, right: left + width, bottom: top + height };
      const away = covers(box, inRow) ? Infinity : nearest(box, speaker);
      if (away > reach) continue;
      const hidden = others.reduce((sum, other) => sum + shared(box, other), 0);
      const cost = away + Math.hypot(left + width / 2 - x, top + height / 2 - y) + hidden / 6;
      if (!best || cost < best.cost) best = { ...box, cost, hidden };
    }
  }
  return best;
}
