// The page is built around its table's name and seats. If they change, it loads afresh.

import { reload } from "./navigate.js";
import { onUpdate } from "./updates.js";

const mark = document.getElementById("edition");
const builtFor = mark.dataset.edition;

onUpdate(() => {
  if (mark.dataset.edition !== builtFor) reload();
});
