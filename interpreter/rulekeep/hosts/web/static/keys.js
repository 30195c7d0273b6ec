// Play from the keyboard. Each key presses a button that is on the page.

import { byId } from "./dom.js";

const STEPS = { ArrowDown: 1, ArrowUp: -1 };

export function listenToKeys(returnToStory) {
  addEventListener("keydown", (event) => {
    const isModified = event.ctrlKey || event.metaKey || event.altKey;
    if (isModified || document.querySelector("dialog[open]")) return;
    if (event.key === "Escape") returnToStory();
    else if (!event.target.matches("input:not([type=checkbox])") && act(event)) event.preventDefault();
  });
}

/** Says whether the key meant anything. */
function act({ key, target, repeat }) {
  const question = byId("question");
  if (key === "Enter" && (target === question || target === document.body)) {
    if (!repeat) question.querySelector(".default, form button")?.click();
    return true;
  }
  if (key in STEPS && question.contains(target)) {
    const stops = [...question.querySelectorAll("button, summary, input")].filter(
      (stop) => !stop.matches("details:not([open]) button"),
    );
    const at = stops.indexOf(target);
    stops.at(at < 0 ? Math.min(STEPS[key], 0) : (at + STEPS[key]) % stops.length)?.focus();
    return true;
  }
  if (!byId("shortcuts").checked || !/^[a-z\d]$/i.test(key) || repeat) return false;
  const button = document.querySelector(`[aria-keyshortcuts="${key.toLowerCase()}"]:not([hidden])`);
  // On a phone the question may be behind another view.
  if (!button || getComputedStyle(button).visibility === "hidden") return false;
  button.click();
  return true;
}
