// Play from the keyboard. Each key presses a button that is on the page.

import { byId } from "./dom.js";

const STEPS = { ArrowDown: 1, ArrowUp: -1 };

// On a phone the question may be behind another view.
const isInView = (made) => Boolean(made) && getComputedStyle(made).visibility !== "hidden";

export function listenToKeys(returnToStory) {
  addEventListener("keydown", (event) => {
    const isModified = event.ctrlKey || event.metaKey || event.altKey;
    if (isModified || document.querySelector("dialog[open]")) return;
    if (event.key === "Escape") returnToStory();
    else if (!isTyping(event) && act(event)) event.preventDefault();
  });
}

/** The search of the rules has the focus unasked, so until it has a word it lets answers through. */
function isTyping({ target, key }) {
  if (target === byId("words") && !target.value && /^(\d|Enter)$/.test(key)) return false;
  return target.matches("input:not([type=checkbox]), select");
}

/** In a view that has a field, a word is meant for that field, and its letters are no shortcuts. */
function fieldOfView(target, key) {
  if (target.closest("#odds-view")) return byId("expression");
  return target.closest("#rules-view") && !/\d/.test(key) && byId("words");
}

/** Says whether the key meant anything. */
function act({ key, target, repeat }) {
  const question = byId("question");
  if (key === "Enter") {
    if (target.matches("a, button, summary")) return repeat;
    const entered = question.querySelector("form button") ?? question.querySelector(".entered");
    if (!repeat && isInView(entered)) entered.click();
    return true;
  }
  if (key in STEPS && question.contains(target)) {
    const stops = [...question.querySelectorAll("button:enabled, summary, input")].filter(
      (stop) => !stop.matches("details:not([open]) button"),
    );
    const at = stops.indexOf(target);
    stops.at(at < 0 ? Math.min(STEPS[key], 0) : (at + STEPS[key]) % stops.length)?.focus();
    return true;
  }
  if (!/^[\p{L}\d]$/u.test(key)) return false;
  const sought = fieldOfView(target, key);
  if (sought) {
    sought.focus();
    sought.select();
    return false;
  }
  // What is typed while a field waits is meant for the field, wherever the focus has strayed.
  const isForField = /\d/.test(key) || !byId("typed")?.inputMode;
  if (isInView(byId("typed")) && isForField) {
    byId("typed").focus();
    return false;
  }
  if (!byId("shortcuts").checked || repeat) return false;
  const button = document.querySelector(`[aria-keyshortcuts="${key.toLowerCase()}"]:not([hidden])`);
  if (isInView(button)) button.click();
  return isInView(button);
}
