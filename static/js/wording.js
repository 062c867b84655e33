// Scripts hold no words of their own. The server gives each sentence in the page's language, with
// its values in braces, and says how that language writes numbers.

const meta = document.querySelector("meta[name=locale]");
const given = meta?.content ?? "en";
const { decimalMark, groupMark, moneyPattern } = meta?.dataset ?? {};
const languageOf = (tag) => tag.split("-")[0];

export { decimalMark, groupMark };

// For dates and plurals: the browser's own region, if it is one of the page's language.
export const locale =
  navigator.languages.find((it) => languageOf(it) === languageOf(given)) ?? given;

export function filled(sentence, values) {
  return sentence.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

// `forms` has a sentence for each plural category of the language, and one for nought.
export function counted(forms, count) {
  const category = count ? new Intl.PluralRules(given).select(count) : "nought";
  const sentence = forms[category] ?? forms.other ?? forms.many;
  return filled(sentence, { count: formatNumber(count) });
}

// As the server writes it. Intl's own marks differ by browser, and its Spanish does not group 1000.
export function formatNumber(number, leastDecimals = 0) {
  const english = number.toLocaleString("en-US", { minimumFractionDigits: leastDecimals });
  return english.replace(/[,.]/g, (mark) => (mark === "," ? groupMark : decimalMark));
}

export function formatMoney(cents) {
  return filled(moneyPattern, { number: formatNumber(cents / 100, 2) });
}
