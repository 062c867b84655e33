// Keys for the buttons. They press the same buttons, so the same guards apply.

import { plainKey } from "../keys.js";
import { openSheet } from "./sheet.js";

const dock = document.querySelector(".dock");
const say = document.querySelector("#say [name=text]");

function isTyping(target) {
  return target.matches("input:not([type=range], [type=checkbox], [type=radio]), textarea");
}

// Someone who has clicked in the chat means to write, even if the click missed the field.
function isInChat(target) {
  return target.closest(".sheet") && !document.getElementById("chat-panel").hidden;
}

function press(key) {
  if (key === "T") {
    openSheet("chat", { briefly: true });
    say.focus();
  } else if (key === "A") dock.querySelector("[name=amount]")?.focus();
  else if (/^[1-5]$/.test(key)) dock.querySelector(`.sizes :nth-child(${key})`)?.click();
  else if (/^[FCR]$/.test(key)) dock.querySelector(`[aria-keyshortcuts=${key}]`)?.click();
  else return false;
  return true;
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (!key || target.closest("dialog")) return;
  if (key === "Escape" && (isTyping(target) || isInChat(target))) dock.focus();
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || isTyping(target)) return;
  if (isInChat(target)) {
    if (/^\S$/.test(key)) say.focus();
  } else if (press(plainKey(event))) event.preventDefault();
});
