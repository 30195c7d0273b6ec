// Builds elements. Text is only ever added as text, so nothing that an author writes is markup.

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
  for (const child of children.flat(2)) if (child) made.append(child);
  return made;
}

/** For the eye alone: the words beside it say the same. */
export const drawing = (selector, ...children) =>
  element(selector, { "aria-hidden": "true" }, ...children);

/** For a screen reader alone. */
export const spoken = (text) => element("span.spoken", text);

/** A part of a bar, as long as this share of it. */
export function part(selector, share) {
  const made = element(selector);
  made.style.setProperty("--share", `${100 * Math.min(Math.max(share || 0, 0), 1)}%`);
  return made;
}

export const capitalised = (text) => text.replace(/^./u, (letter) => letter.toUpperCase());

/** A message of several lines points into a file, and has to keep its columns. */
export const problem = (text) =>
  text.includes("\n") ? element("pre.problem", { tabindex: 0 }, text) : element("p.problem", text);

export function confirmed(question, reason, action) {
  const dialog = document.querySelector("dialog");
  byId("doubt").textContent = question;
  byId("doubt-reason").textContent = reason;
  byId("doubt-yes").textContent = action;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

/** Shows it until it is dismissed, or replaced by another about the same `topic`. */
export function warn(topic, text, ...actions) {
  withdraw(topic);
  const dismiss = element("button", { onclick: () => withdraw(topic) }, "Dismiss");
  const buttons = element("p.chips", ...actions, dismiss);
  byId("alerts").append(element("div", { id: `alert-${topic}` }, problem(text), buttons));
}

export const withdraw = (topic) => byId(`alert-${topic}`)?.remove();
