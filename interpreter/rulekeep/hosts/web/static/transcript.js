// The story so far. A passage is an answer with what came of it, and knows how many answers it is in.

import { element, spoken } from "./dom.js";
import { shown } from "./events.js";

const MOST_PASSAGES = 1000;

export class Transcript {
  passages = [];
  #log;

  constructor(log) {
    this.#log = log;
  }

  replace(passages) {
    this.passages = [];
    this.#log.replaceChildren();
    this.add(passages);
  }

  /** Gives the element of the first that is added. */
  add(passages) {
    const added = passages.slice(-MOST_PASSAGES);
    const elements = added.map(passageElement);
    this.passages.push(...added);
    this.#log.append(...elements);
    while (this.passages.length > MOST_PASSAGES) {
      this.passages.shift();
      this.#log.firstChild.remove();
    }
    return elements[0];
  }

  /** Forgets what came later. `retold` is used only if the transcript does not reach so far back. */
  rewind(retold) {
    while (this.passages.at(-1)?.answers > retold.answers) {
      this.passages.pop();
      this.#log.lastChild.remove();
    }
    if (this.passages.length === 0) this.add([retold]);
  }

  get last() {
    return this.#log.lastChild;
  }
}

function passageElement({ prompt, label, events }) {
  const chosen =
    typeof label === "string" &&
    element("p.chosen", element("span", prompt), " ", spoken("You chose: "), element("b", label));
  return element("div.passage", chosen, shown(events));
}
