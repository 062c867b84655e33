// The server writes times in UTC; the reader wants their own.

import { onUpdate } from "./updates.js";
import { locale } from "./wording.js";

const YEAR_SECONDS = 365 * 24 * 60 * 60;
const format = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });
const BRIEF = { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" };
const yearless = new Intl.DateTimeFormat(locale, BRIEF);
const withWeekday = new Intl.DateTimeFormat(locale, { weekday: "short", ...BRIEF });
const day = new Intl.DateTimeFormat(locale, { dateStyle: "medium" });

function rewrite() {
  for (const time of document.querySelectorAll("time")) {
    const date = new Date(time.dateTime);
    const isBrief = "brief" in time.dataset && date.getFullYear() === new Date().getFullYear();
    const dated = "day" in time.dataset ? day : isBrief ? yearless : format;
    const text = ("weekday" in time.dataset ? withWeekday : dated).format(date);
    if (time.textContent !== text) time.textContent = text;
  }
}

onUpdate(rewrite);
document.addEventListener("htmx:after:swap", rewrite);

// The server needs the zone too, to know where the reader's days begin.
const cookie = `zone=${format.resolvedOptions().timeZone}`;
const isKept = () => document.cookie.split("; ").includes(cookie);
const wasKept = isKept();
// biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
document.cookie = `${cookie}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
if (!wasKept && isKept() && document.querySelector("[data-needs-zone]")) location.reload();
