// What stands beside the story, or on a phone takes its place, and the ways between them.

import { button, byId, capitalised, element, fill, problem } from "./dom.js";
import { shown } from "./events.js";
import { say } from "./language.js";
import { linked, rulingElement, showRules } from "./rules.js";
import { prepareToStudy } from "./study.js";

const PATIENCE = 1000; // The milliseconds that a view keeps what it had, while it waits for news.

const isWide = matchMedia("(min-width: 56rem)");
const hasKeyboard = matchMedia("(hover: hover)");
const tabs = [...document.querySelectorAll("nav button")];

export const focusQuestion = () => (byId("typed") ?? byId("question")).focus({ preventScroll: true });

export class Panels {
  /** While the screen is between two people, it shows nothing of either. */
  isCovered = false;
  #ask;
  #views;
  #view = "story";
  #commands = [];
  #command;
  #examples = null;

  /** `ask` makes a request of the game, and `showGame` fills the view of saves. */
  constructor(ask, showGame) {
    this.#ask = ask;
    this.#views = { sheet: () => this.#showSheet(), why: () => this.#showWhy(), game: showGame };
    for (const tab of tabs) tab.onclick = () => this.open(tab.dataset.view);
    isWide.onchange = () => this.#draw();
    history.replaceState(null, "");
    addEventListener("popstate", () => this.#turnTo(history.state ?? "story"));
  }

  get commands() {
    return this.#commands;
  }

  set commands(commands) {
    this.#commands = commands;
    this.#command = (commands.find(({ name }) => name === "sheet") ?? commands[0])?.name;
    document.querySelector("nav [data-view=sheet]").hidden = commands.length === 0;
    const chip = ({ name, label, about }) =>
      button(capitalised(label), () => this.openCommand(name), { title: about });
    fill(byId("commands"), commands.map(chip));
    byId("commands").hidden = commands.length < 2;
  }

  openCommand(name) {
    this.#command = name;
    this.open("sheet");
  }

  /** On a phone another view is one step in the browser's history, so that Back leads to the story. */
  open(view, examples = null) {
    this.#examples = examples;
    if (view === "story") {
      if (history.state && this.#view !== "story") history.back();
    } else if (history.state) history.replaceState(view, "");
    else if (!isWide.matches) history.pushState(view, "");
    this.#turnTo(view);
  }

  /** On a wide screen the story is never hidden, so the panel stays. */
  returnToStory() {
    if (isWide.matches) focusQuestion();
    else this.open("story");
  }

  /** The game has moved on. */
  refresh() {
    this.#examples = null;
    if (this.isCovered) for (const id of ["sheet", "why-view", "odds"]) fill(byId(id));
    this.#draw();
  }

  #turnTo(view) {
    this.#view = view;
    this.#draw();
    if (view === "rules") showRules();
    if (view === "odds") prepareToStudy();
    const field = { odds: "expression", rules: hasKeyboard.matches && !byId("words").value && "words" };
    if (view === "story") focusQuestion();
    else byId(field[view] || `${view}-view`).focus({ preventScroll: true });
  }

  #draw() {
    const usual = this.#commands.length > 0 ? "sheet" : "why";
    const view = this.#view === "story" && isWide.matches ? usual : this.#view;
    document.body.dataset.view = view;
    for (const tab of tabs) tab.setAttribute("aria-current", tab.dataset.view === view);
    for (const panel of document.querySelectorAll(".panel")) panel.hidden = panel.id !== `${view}-view`;
    this.#views[view]?.();
  }

  #showSheet() {
    [...byId("commands").children].forEach((chip, at) =>
      chip.setAttribute("aria-pressed", this.#commands[at].name === this.#command));
    this.#fill("sheet", ["view", this.#command], (events) =>
      events.length > 0 ? shown(events) : element("p.quiet", say("nothingYet")));
  }

  #showWhy() {
    const examples = this.#examples;
    this.#fill("why-view", examples ? ["reasons", examples] : ["why"], (reasons) => [
      element("h2", say(examples ? "behindPassage" : "behindLatest")),
      reasons.length > 0 ? reasons.map(reasonElement) : element("p.quiet", say("noReason")),
    ]);
  }

  async #fill(id, request, draw) {
    if (this.isCovered) return;
    const waiting = setTimeout(() => fill(byId(id), element("p.quiet", say("working"))), PATIENCE);
    const parts = await this.#ask(...request).then(draw, (refusal) => problem(refusal.message));
    clearTimeout(waiting);
    if (!this.isCovered) fill(byId(id), parts);
  }
}

function reasonElement({ example, clauses, text, ruling }, at, all) {
  return element(
    "article.entry",
    example && example !== all[at - 1]?.example && element("blockquote", example),
    element("p", clauses.length > 0 && element("b.clause", clauses.join(", ")), " ", linked(text)),
    rulingElement(ruling),
  );
}
