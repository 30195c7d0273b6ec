// The language that the page is in, and its own words, which are all in words.py.

import { settings } from "./settings.js";

/** Until it has been fetched, it has only the words of the loading screen. */
export let language = wantedLanguage();

/** The address of its `json` or of its printable rules, the `html`. */
export const fileOf = ({ tag }, suffix) => new URL(`${tag}.${suffix}`, import.meta.url).href;

export async function fetchLanguage(tag) {
  const offered = settings.languages.find((each) => each.tag === tag);
  const reply = await fetch(fileOf(offered, "json"));
  if (!reply.ok) throw new Error(`${reply.url}: the server answered ${reply.status}`);
  language = { ...offered, ...(await reply.json()) };
  showWords(language);
  if (!settings.isPreview && tag !== settings.usual) keepForOffline().catch(() => {});
}

/** The service worker fetches only the usual language ahead, and finds this one in its cache. */
async function keepForOffline() {
  const files = [fileOf(language, "json"), fileOf(language, "html")];
  const own = await caches.open(`rulekeep ${new URL(".", location)} ${settings.build}`);
  if (!(await own.match(files[0]))) await own.addAll(files);
}

export function rememberLanguage() {
  try {
    localStorage.setItem(settings.choiceKey, language.tag);
  } catch {} // The page has already said that it can keep nothing.
}

/** `say("nextIs", {name})`. Words that go with a number take it as the gap `count`. */
export function say(key, gaps = {}) {
  const text = language.words[key] ?? formFor(language.counted[key], gaps.count);
  const figure = (gap) => (gap === "count" ? figures().format(gaps.count) : gaps[gap]);
  return text.split("\0").map((piece, at) => (at % 2 ? figure(piece) : piece)).join("");
}

/** `places` covers the first two hundred numbers. In any language, each later hundred is like the second. */
const formFor = ({ forms, places }, count) =>
  forms[places[count < 100 ? Math.abs(count) % 100 : 100 + (count % 100)]];

/** The browser's own region decides the order of a date, if it is of this language. */
const region = () => navigator.languages.find((tag) => tag.startsWith(`${language.tag}-`)) ?? language.tag;
const figures = () => new Intl.NumberFormat(language.tag, { numberingSystem: "latn" });

export const dateOf = (time) =>
  new Date(time).toLocaleString(region(), { dateStyle: "medium", timeStyle: "short" });
