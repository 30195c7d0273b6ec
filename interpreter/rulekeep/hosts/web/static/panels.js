// What stands beside the story, or on a phone takes its place: the sheet, why, the rules and the odds.

import { byId, capitalised, element, problem } from "./dom.js";
import { shown } from "./events.js";
import { distribution } from "./odds.js";

const isWide = matchMedia("(min-width: 56rem)");

export class Panels {
  #interpreter;
  #views;
  #view = "story";
  #commands = [];
  #command;

  /** `showGames` fills the view of saves. */
  constructor(interpreter, showGames) {
    this.#interpreter = interpreter;
    this.#views = { sheet: () => this.#showSheet(), why: () => this.#showWhy(), game: showGames };
    for (const tab of document.querySelectorAll("nav button")) {
      tab.onclick = () => this.open(tab.dataset.view);
    }
    isWide.onchange = () => this.refresh();
    byId("why-form").onsubmit = (event) => {
      event.preventDefault();
      this.#showWhy();
    };
    byId("odds-form").onsubmit = (event) => {
      event.preventDefault();
      byId("odds").replaceChildren(element("p.quiet", "Working it out…"));
      this.#fill("odds", ["odds", byId("expression").value.trim()], distribution);
    };
  }

  set commands(commands) {
    this.#commands = commands;
    this.#command = (commands.find(({ name }) => name === "sheet") ?? commands[0])?.name;
    document.querySelector("nav [data-view=sheet]").hidden = commands.length === 0;
    const chip = ({ name, about }) => {
      const onclick = () => {
        this.#command = name;
        this.#showSheet();
      };
      return element("button", { onclick, title: about }, capitalised(name.replaceAll("_", " ")));
    };
    byId("commands").replaceChildren(...commands.map(chip));
    byId("commands").hidden = commands.length < 2;
  }

  open(view) {
    this.#view = view;
    if (view === "why") byId("words").value = "";
    this.refresh();
    const target = { story: "question", odds: "expression" }[view] ?? `${view}-view`;
    byId(target).focus({ preventScroll: true });
  }

  /** On a wide screen the story is never hidden, so the panel stays. */
  returnToStory() {
    if (isWide.matches) byId("question").focus({ preventScroll: true });
    else this.open("story");
  }

  refresh() {
    const usual = this.#commands.length > 0 ? "sheet" : "why";
    const view = this.#view === "story" && isWide.matches ? usual : this.#view;
    document.body.dataset.view = view;
    for (const tab of document.querySelectorAll("nav button")) {
      tab.setAttribute("aria-current", tab.dataset.view === view);
    }
    for (const panel of document.querySelectorAll("aside > section")) {
      panel.hidden = panel.id !== `${view}-view`;
    }
    this.#views[view]?.();
  }

  #showSheet() {
    [...byId("commands").children].forEach((chip, at) =>
      chip.setAttribute("aria-pressed", this.#commands[at].name === this.#command));
    this.#fill("sheet", ["view", this.#command], (events) =>
      events.length > 0 ? shown(events) : [element("p.quiet", "There is nothing here yet.")]);
  }

  #showWhy() {
    const words = byId("words").value.trim();
    const title = words ? `Rules about “${words}”` : "Behind what just happened";
    const nothing = words ? "No rule mentions that." : "No described rule lies behind that.";
    this.#fill("reasons", ["why", words], (reasons) => [
      element("h2", title),
      ...(reasons.length > 0 ? reasons.map(reasonElement) : [element("p.quiet", nothing)]),
    ]);
  }

  async #fill(id, request, draw) {
    const parts = await this.#interpreter.ask(...request).then(draw, (refusal) => [
      problem(refusal.message),
    ]);
    byId(id).replaceChildren(...parts);
  }
}

function reasonElement({ example, clauses, text, ruling, place }) {
  return element(
    "article.reason",
    example && element("blockquote", example),
    element("p", clauses.length > 0 && element("b.clause", clauses.join(", ")), " ", text),
    ruling && element("p.note", element("b", "Ruling: "), ruling),
    element("p.quiet", place),
  );
}
