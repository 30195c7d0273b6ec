// Builds elements. Text is only ever added as text, so nothing that an author writes is markup.

import { language, say } from "./language.js";

export const byId = (id) => document.getElementById(id);

/** `element("p.note", {role: "note"}, ...children)`. Children that are false or empty are left out. */
export function element(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made[name] = value;
    else if (value !== false && value != null) made.setAttribute(name, value);
  }
  for (const child of children.flat(3)) if (child) made.append(child);
  return made;
}

/** For the eye alone: the words beside it say the same. */
export const drawing = (selector, ...children) =>
  element(selector, { "aria-hidden": "true" }, ...children);

/** For a screen reader alone. */
export const spoken = (text) => element("span.spoken", text, " ");

/** A part of a bar, as long as this share of it. */
export function part(selector, share) {
  const made = element(selector);
  made.style.setProperty("--share", `${100 * Math.min(Math.max(share || 0, 0), 1)}%`);
  return made;
}

export const capitalised = (text) => text.replace(/^./u, (letter) => letter.toLocaleUpperCase(language.tag));

/** A message of several lines points into a file, and has to keep its columns. */
export const problem = (text) =>
  text.includes("\n") ? element("pre.problem", { tabindex: 0 }, text) : element("p.problem", text);

/** Gives null if the player goes back; or else the `text` as edited, if one is asked for. */
function ask(question, reason, action, text = null) {
  const dialog = byId("asking");
  byId("doubt").textContent = question;
  byId("doubt-reason").textContent = reason;
  byId("doubt-yes").textContent = action;
  Object.assign(byId("doubt-text"), { hidden: text === null, value: text ?? "" });
  dialog.returnValue = "";
  dialog.showModal();
  byId(text === null ? "doubt-no" : "doubt-text").focus();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "yes" ? byId("doubt-text").value : null);
  });
}

export const confirmed = async (...words) => (await ask(...words)) !== null;
export const typedText = ask;

export const button = (label, onclick, attributes = {}) =>
  element("button", { type: "button", onclick, ...attributes }, label);

/** Replaces the children with those that are not false or empty. */
export const fill = (parent, ...children) =>
  parent.replaceChildren(...children.flat(3).filter(Boolean));

/** Shows it until it is withdrawn, or replaced by another about the same `topic`. */
export function announce(topic, text, ...actions) {
  withdraw(topic);
  const made = element("div", { id: `alert-${topic}` }, problem(text), element("p.chips", actions));
  byId("alerts").append(made);
}

/** As `announce`, with a button that dismisses it. */
export function warn(topic, text, ...actions) {
  const dismiss = () => {
    withdraw(topic);
    byId("question").focus({ preventScroll: true });
  };
  announce(topic, text, ...actions, button(say("dismiss"), dismiss));
}

export const withdraw = (topic) => byId(`alert-${topic}`)?.remove();
