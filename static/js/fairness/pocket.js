// What a client seed is made from, and the seeds themselves. They cannot wait for the notebook, so
// they are in localStorage, which answers at once. It has no lock: when two tabs write together,
// both end up with the later value, and are told.

import { NAME } from "./notebook.js";

const PREFIX = `fairfelt-proof ${NAME} `;
const unkept = new Map(); // with storage off or full

export function read(name, otherwise) {
  try {
    return unkept.get(name) ?? JSON.parse(localStorage.getItem(PREFIX + name)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

// Returns whether it will outlast the page.
export function write(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unkept.delete(name);
  } catch {
    unkept.set(name, value);
  }
  return !unkept.has(name);
}

export function onChangeElsewhere(follow) {
  window.addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && follow());
}
