// Draws each state that the game gives, and keeps the reader's place in it.

import { byId, fill, problem } from "./dom.js";
import { shown } from "./events.js";
import { focusQuestion } from "./panels.js";
import { questionParts, showPreviews } from "./question.js";
import { abandonStudy } from "./study.js";
import { dieParts, endingParts, leavingParts, passingParts, seatParts } from "./waiting.js";

const PATIENCE = 400; // The milliseconds that a question waits for its odds, so as not to jump.

const box = byId("question");
const scroller = byId("scroller");

export class Screen {
  policies = [];
  #state;
  #play;
  #transcript;
  #panels;

  constructor(play, transcript, panels) {
    this.#play = play;
    this.#transcript = transcript;
    this.#panels = panels;
    const watcher = new IntersectionObserver(
      (seen) => (byId("onward").hidden = seen.at(-1).isIntersecting),
      { root: scroller, rootMargin: "0px 0px -70px 0px" },
    );
    watcher.observe(box);
    byId("onward").onclick = () => {
      box.scrollIntoView();
      focusQuestion();
    };
  }

  /** `tell` brings the transcript up to date, and gives the place to read on from. */
  async show(state, tell, { isRushed = false, isCovered = false } = {}) {
    this.#state = state;
    const hasOdds = state.question?.options.some(({ previews }) => previews.length > 0);
    const previews = hasOdds && this.#play.ask("previews").catch((refusal) => refusal);
    const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE));
    if (hasOdds) await Promise.race([previews, patience]);

    const unread = tell();
    this.#draw(state, isCovered || (Boolean(state.handover) && state.viewer === null));
    const readOn = () => this.#readFrom(unread ?? box, isRushed);
    readOn();
    if (!hasOdds) return;
    const place = scroller.scrollTop;
    previews.then((found) => {
      if (this.#state !== state) return;
      if (found instanceof Error) return box.append(problem(found.message));
      const hasScrolled = scroller.scrollTop !== place;
      showPreviews(box, state.question, found);
      if (!hasScrolled) readOn();
    });
  }

  /** After Auto there may be screens of news, which the player has asked to pass over. */
  #readFrom(unread, isRushed) {
    const height = scroller.clientHeight;
    const nearQuestion = box.offsetTop - 0.6 * height;
    scroller.scrollTop = Math.max(unread.offsetTop - 6, isRushed ? nearQuestion : 0);
  }

  #draw(state, isCovered) {
    if (isCovered) this.#transcript.replace([]);
    this.#panels.isCovered = isCovered;
    fill(byId("status"), !isCovered && shown(state.status));
    byId("status").hidden = !byId("status").hasChildNodes();
    for (const token of byId("status").querySelectorAll(".token")) {
      token.setAttribute("aria-current", token.dataset.label === state.spotlight);
    }
    byId("undo").disabled = isCovered || !(state.canUndo || state.undoReaches > 0);
    byId("auto").disabled = byId("auto-all").disabled = !(state.question || state.die);
    byId("own-dice").checked = state.ownDice;
    fill(box, this.#parts(state, isCovered));
    abandonStudy();
    this.#panels.refresh();
    focusQuestion();
  }

  #parts(state, isCovered) {
    const goOn = (...request) => this.#play.goOn(...request);
    if (isCovered) {
      const seats = state.viewer === null && state.answers === 0 ? state.seats : [];
      return [passingParts(state.handover, goOn), seatParts(seats, this.policies, goOn)];
    }
    if (state.handover) {
      return leavingParts(state.handover, () => this.#play.act(async () => this.#draw(state, true)));
    }
    if (state.die) return dieParts(state.die, goOn);
    if (state.question) return questionParts(state, goOn);
    return endingParts(state.result, () => this.#play.act(() => this.#play.begin()));
  }
}
