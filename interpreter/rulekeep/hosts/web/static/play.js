// One game in play: opens it, passes on what the player does, and keeps it after each answer.

import { announce, button, byId, element, fill, problem, warn, withdraw } from "./dom.js";
import { Cancelled, Refusal } from "./interpreter.js";
import { language, say } from "./language.js";
import { Panels } from "./panels.js";
import { described, download, showSaves } from "./saves.js";
import { Screen } from "./screen.js";
import { Shelf } from "./shelf.js";
import { Transcript } from "./transcript.js";
import { seatParts } from "./waiting.js";

const DOUBLE_TAP = 450; // Milliseconds, as are the next two.
const GLANCE = 200;
const LONG_WORK = 1200;

const isFramed = window.top !== window;

export class Play {
  state;
  panels = new Panels((...request) => this.ask(...request), () => this.#showGame());
  #interpreter;
  #shelf = new Shelf();
  #transcript = new Transcript((examples) => this.panels.open("why", examples));
  #screen = new Screen(this, this.#transcript, this.panels);
  #isBusy = false;
  #settling;
  #warned = null;
  #isSparing = false;

  constructor(interpreter) {
    this.#interpreter = interpreter;
  }

  /** A worker that was stopped has lost the game, so the next is given the save. */
  ask(...request) {
    if (this.state && !this.#interpreter.isStarted) {
      this.#interpreter.ask("follow", this.state.save, this.state.viewer).catch(() => {});
    }
    return this.#interpreter.ask(...request);
  }

  /** Input is ignored until the last is shown, and taps a little longer, lest one answer unseen. */
  async act(work) {
    if (this.#isBusy) return;
    const { classList } = document.body;
    const start = performance.now();
    this.#isBusy = true;
    clearTimeout(this.#settling);
    classList.add("busy", "settling");
    withdraw("refusal");
    const cancel = button(say("cancel"), () => this.#interpreter.stop());
    const waiting = setTimeout(() => announce("working", say("working"), cancel), LONG_WORK);
    try {
      await work();
    } catch (error) {
      this.#refuse(error);
    } finally {
      clearTimeout(waiting);
      withdraw("working");
      this.#isBusy = false;
      classList.remove("busy");
      const wait = Math.max(GLANCE, start + DOUBLE_TAP - performance.now());
      this.#settling = setTimeout(() => classList.remove("settling"), wait);
    }
  }

  #refuse(error) {
    const typed = byId("typed");
    const isOfField = typed?.form.contains(document.activeElement) && !(error instanceof Cancelled);
    if (!isOfField) return warn("refusal", error.message);
    fill(byId("refused"), problem(error.message));
    typed.setAttribute("aria-invalid", true);
    typed.focus();
    typed.select();
    typed.form.scrollIntoView({ block: "nearest" });
  }

  // Opening a game

  /** Goes on with the latest save that is surely of this game, and offers one that only may be. */
  async open(seed) {
    const latest = !seed && this.#shelf.latest();
    try {
      if (latest) return await this.resume(latest);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#isSparing = true;
      await this.begin();
      return warn("notices", say("leftAsItIs", { reason: error.message.replace(/\.$/, "") }));
    }
    await this.begin(seed);
    const unsure = !seed && this.#shelf.games().find(({ isOwn }) => !isOwn);
    if (!unsure) return;
    const take = button(say("openCopy"), () => this.act(() => this.resume(unsure)));
    const [{ title }] = await this.#described([unsure]);
    warn("notices", say("offer", { title: unsure.name || title }), take);
  }

  async begin(seed = null, start = "") {
    const opened = await this.ask("begin", seed, start);
    this.#shelf.startAnother();
    await this.#takeUp(opened, opened.passages);
  }

  /** A game from a file has only its `save`. One that opens with a notice is left as it was. */
  async resume(game, name = say("keptSave")) {
    const opened = await this.ask("resume", game.save, name);
    const isChanged = opened.notices.length > 0;
    const isKept = game.key !== undefined || (isChanged && this.#shelf.keepFile(game.save));
    const kept = opened.isShared ? [] : await this.ask("reword", storyOf(game, opened.answers));
    this.#shelf.goOnWith(game, isChanged);
    await this.#takeUp(opened, kept.length > 0 ? kept : opened.passages);
    if (isChanged) warn("notices", [...opened.notices, say(isKept ? "oldIsKept" : "keepTheFile")].join(" "));
  }

  async #takeUp(opened, told) {
    withdraw("notices");
    this.#introduce(opened);
    await this.#show(opened, () => {
      byId("loading").hidden = true;
      byId("game").hidden = false;
      const unread = this.#transcript.replace(told);
      if (opened.undoReaches > 0) this.#transcript.remark(say("resumedHere"));
      return unread;
    });
    this.panels.returnToStory();
  }

  #introduce({ commands, policies, seed }) {
    this.panels.commands = commands;
    this.#screen.policies = policies;
    const credits = [...language.credits, say("seed", { seed })];
    fill(byId("credits"), credits.map((line) => element("p", line)));
  }

  /** Shows the same game again, in the language that the page now has. */
  async retell() {
    const [state, told] = await Promise.all([this.ask("standing"), this.ask("reword", this.#transcript.told)]);
    this.#introduce(state);
    fill(byId("odds"));
    withdraw("storage");
    this.#warned = null;
    await this.#show(state, () => this.#transcript.replace(told), { isCovered: this.panels.isCovered });
  }

  // Playing

  goOn(name, ...given) {
    if (name === "undo" && !this.state.canUndo) return warn("refusal", say("nothingBefore"));
    return this.act(async () => {
      const next = await this.ask(name, ...given);
      const tell = () => {
        if (!next.isRetold) return this.#transcript.add(next.passages);
        const isBackwards = name === "undo" || name === "back";
        return isBackwards ? this.#transcript.rewind(next.passages[0]) : this.#transcript.replace(next.passages);
      };
      await this.#show(next, tell, { isRushed: name === "auto" });
      this.panels.returnToStory();
    });
  }

  #show(next, tell, manner) {
    const tellAndKeep = () => {
      const unread = tell();
      this.state = next;
      this.#keep();
      return unread;
    };
    return this.#screen.show(next, tellAndKeep, manner);
  }

  // Saving

  /** Each trouble is announced once, and play goes on, since the next try may work. */
  #keep() {
    const { state } = this;
    // Until the new game is played, this tab still belongs to the one that could not be opened.
    if (this.#isSparing && state.answers === 0) return;
    this.#isSparing = false;
    const isKept = this.#shelf.keep(state, state.isShared ? [] : this.#transcript.told);
    const truth = !isKept ? "notSaved" : isFramed ? "framed" : "saved";
    byId("saved").textContent = say(truth);
    if (truth === this.#warned || (isKept && state.answers === 0)) return;
    this.#warned = truth;
    if (truth === "saved") withdraw("storage");
    else warn("storage", say(truth), button(say("downloadSave"), () => download(this.state.save)));
  }

  #described(games) {
    return described(games, (records) => this.ask("reword", records));
  }

  #showGame() {
    showSaves(this.#shelf, (games) => this.#described(games), (game) => this.act(() => this.resume(game)));
    const goOn = (...request) => this.goOn(...request);
    fill(byId("seats"), seatParts(this.state.seats, this.#screen.policies, goOn));
  }
}

/** What was kept of a game's story, up to so many answers. Storage may hold anything. */
function storyOf({ passages }, answers) {
  const isWhole = (told) =>
    Array.isArray(told?.events) && told.events.every((event) => typeof event?.text === "string");
  const isSound = Array.isArray(passages) && passages.every(isWhole);
  return isSound ? passages.filter((told) => told.answers <= answers) : [];
}
