// The story so far. The game tells it answer by answer, and it is drawn as passages: one for each
// turn, and outside a turn one for each answer.

import { button, byId, element, fill, spoken } from "./dom.js";
import { drawn, folded } from "./events.js";
import { say } from "./language.js";
import { linked } from "./rules.js";

const DRAWN_AT_A_TIME = 60; // So that a long game is as quick to draw as a short one.

export class Transcript {
  /** What came of each answer. Each knows how many `answers` had been given by then. */
  told = [];
  #log = byId("transcript");
  #most = DRAWN_AT_A_TIME;
  #hasEarlier = false;
  #passage = null;
  #explain;

  /** `explain` is given the keys of the rules behind a passage, each with a line of it. */
  constructor(explain) {
    this.#explain = explain;
  }

  /** Gives the element to read on from, as do `add` and `rewind`. */
  replace(told) {
    this.told = told;
    this.#most = DRAWN_AT_A_TIME;
    return this.#redraw();
  }

  add(told) {
    this.told.push(...told);
    return this.#draw(told)[0];
  }

  /** Forgets what came later. `retold` is used only if the transcript does not reach so far back. */
  rewind(retold) {
    const earlier = this.told.filter(({ answers }) => answers <= retold.answers);
    return this.replace(earlier.length > 0 ? earlier : [retold]);
  }

  /** A line that is no part of the story, and is not kept. */
  remark(text) {
    this.#passage = null;
    this.#log.append(element("p.quiet.remark", text));
  }

  /** It is not news, so a screen reader is not to read it out. */
  #redraw() {
    this.#log.setAttribute("aria-live", "off");
    setTimeout(() => this.#log.removeAttribute("aria-live"), 200);
    this.#log.replaceChildren();
    this.#passage = null;
    this.#hasEarlier = false;
    return this.#draw(this.told).at(-1);
  }

  /** Gives the first passage of each answer. */
  #draw(told) {
    const firsts = told.slice(-this.#most).map((each) => this.#drawAnswer(each)[0]);
    const spare = [...this.#log.children].slice(0, -2 * this.#most);
    for (const passage of spare) passage.remove();
    this.#hasEarlier ||= spare.length > 0 || told.length > this.#most;
    const more = button(say("showEarlier"), () => this.#showEarlier());
    fill(byId("earlier"), this.#hasEarlier ? more : this.told[0]?.answers > 0 && say("storyIsCut"));
    return firsts.filter((first) => first?.isConnected);
  }

  #showEarlier() {
    const scroller = byId("scroller");
    const fromEnd = scroller.scrollHeight - scroller.scrollTop;
    this.#most += DRAWN_AT_A_TIME;
    this.#redraw();
    (byId("earlier").firstElementChild ?? byId("question")).focus({ preventScroll: true });
    scroller.scrollTop = scroller.scrollHeight - fromEnd;
  }

  #drawAnswer({ prompt, label, events, spotlight = "", answerer }) {
    const touched = [];
    if (typeof label === "string") {
      if (!spotlight) this.#passage = null;
      touched.push(this.#passageOf(spotlight).choose(prompt, label, answerer));
    }
    for (const event of events) {
      if (event.type === "heading") this.#passage = null;
      touched.push(this.#passageOf(event.spotlight ?? "").tell(event));
    }
    return touched;
  }

  #passageOf(turn) {
    if (this.#passage?.turn !== turn) {
      this.#passage = new Passage(turn, this.#explain);
      this.#log.append(this.#passage.element);
    }
    return this.#passage;
  }
}

class Passage {
  #examples = {};
  #head;
  #why;

  /** `turn` names the one whose turn it is, if anyone's. */
  constructor(turn, explain) {
    this.turn = turn;
    this.#why = element("button.why", { hidden: "" }, say("whyThis"));
    this.#head = turn && element("p.head", element("b", turn), " ");
    const onclick = ({ target }) => {
      const isOnProse = !target.closest("a, button, details, .table") && getSelection().isCollapsed;
      if (this.#why.hidden || !(isOnProse || target === this.#why)) return;
      document.querySelector(".passage.asked")?.classList.remove("asked");
      this.element.classList.add("asked");
      explain(this.#examples);
    };
    this.element = element(turn ? "div.passage.turn" : "div.passage", { onclick }, this.#head, this.#why);
  }

  /** One may answer in another's turn, as to parry. */
  choose(prompt, label, answerer) {
    if (this.turn) {
      const isAnothers = answerer && answerer !== this.turn;
      const answer = isAnothers ? say("captioned", { caption: answerer, text: label }) : label;
      this.#head.append(element("span", { title: prompt }, linked(answer)), " ");
    } else {
      const choice = [spoken(say("chosen")), element("b", linked(label))];
      this.#why.before(element("p.chosen", element("span", prompt), " ", choice));
    }
    return this.element;
  }

  tell(event) {
    this.#why.before(this.turn || event.repeatsRoster ? folded(event) : drawn(event));
    if (event.type === "heading") return this.element;
    for (const key of event.why ?? []) {
      this.#examples[key] ??= event.text.split("\n")[0];
      this.#why.hidden = false;
    }
    return this.element;
  }
}
