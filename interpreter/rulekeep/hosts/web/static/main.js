// One page of play: opens a game, shows each state that the interpreter gives, and keeps it.

import { byId, capitalised, element, problem, warn, withdraw } from "./dom.js";
import { shown } from "./events.js";
import { Interpreter, Refusal } from "./interpreter.js";
import { listenToKeys } from "./keys.js";
import { Panels } from "./panels.js";
import { questionParts, showPreviews } from "./question.js";
import { download, showOtherGames, showTerminalAdvice, textOf } from "./saves.js";
import { Shelf } from "./shelf.js";
import { Transcript } from "./transcript.js";

const PATIENCE = 400; // The milliseconds that a question waits for its odds, so as not to jump.

const settings = JSON.parse(document.body.dataset.settings);
const interpreter = new Interpreter(settings, {
  onProgress(stage, share) {
    document.querySelector("progress").value = share;
    if (byId("stage").textContent !== stage) byId("stage").textContent = stage;
  },
  onFailure(detail) {
    if (byId("failure").hasChildNodes()) return; // The first failure is the cause of the rest.
    cannotLoad("Check your connection, and that nothing blocks this page's downloads.", detail);
  },
});
const shelf = new Shelf(settings.packs);
const transcript = new Transcript(byId("transcript"));
const panels = new Panels(interpreter, () =>
  showOtherGames(settings.name, shelf, (game) => act(() => resume(game))));
let state;
let isBusy = false;
let isKept = true;

/** Input is ignored until the last is shown, so that a double tap answers no unseen question. */
async function act(work) {
  if (isBusy) return;
  document.body.classList.toggle("busy", (isBusy = true));
  withdraw("refusal");
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    warn("refusal", error.message);
  } finally {
    document.body.classList.toggle("busy", (isBusy = false));
  }
}

// Opening a game

async function begin(seed = null) {
  const opened = await interpreter.ask("begin", seed);
  shelf.startAnother();
  await takeUp(opened, opened.passages);
}

async function resume(game, name = "The game kept in this browser") {
  const opened = await interpreter.ask("resume", game.save, name);
  const isSame = game.key !== undefined && opened.notices.length === 0;
  if (isSame) shelf.goOnWith(game);
  else shelf.startAnother();
  const isCopied = opened.notices.length > 0 && (game.key !== undefined || shelf.keepCopy(game.save));
  await takeUp(opened, isSame && game.passages?.length > 0 ? game.passages : opened.passages);
  if (opened.notices.length > 0) {
    const kept = isCopied ? " The save as it was is kept under Game." : " Keep the file that you opened.";
    warn("notices", opened.notices.join(" ") + kept);
  }
}

async function takeUp(opened, passages) {
  withdraw("notices");
  panels.commands = opened.commands;
  const credits = [...settings.credits, `Played by Rulekeep. This game's seed is ${opened.seed}.`];
  byId("credits").replaceChildren(...credits.map((line) => element("p", line)));
  await show(opened, () => {
    byId("loading").hidden = true;
    byId("game").hidden = false;
    transcript.replace(passages);
    return transcript.last;
  });
  panels.returnToStory();
}

/** `?seed=7` in the address starts a game with those dice, once. */
async function openFirstGame() {
  const address = new URL(location);
  const seed = address.searchParams.get("seed")?.match(/^-?\d{1,18}$/)?.[0];
  if (seed) {
    address.searchParams.delete("seed");
    await begin(seed);
    return history.replaceState(null, "", address);
  }
  const [newest] = shelf.games();
  if (!newest) return begin();
  try {
    await resume(newest);
  } catch (refusal) {
    await begin();
    warn("notices", `${refusal.message}. It is left as it is under Game, and this is a new game.`);
  }
}

// Playing

const goOn = (...request) =>
  act(async () => {
    const next = await interpreter.ask(...request);
    await show(next, () => transcript.add(next.passages));
  });

const undo = () =>
  act(async () => {
    const earlier = await interpreter.ask("undo");
    await show(earlier, () => {
      transcript.rewind(earlier.passages[0]);
      return transcript.last;
    });
  });

/** `tell` brings the transcript up to date, and gives the place to read on from. */
async function show(next, tell) {
  const { question, status } = (state = next);
  const hasOdds = question?.options.some(({ previews }) => previews.length > 0);
  const previews = hasOdds && interpreter.ask("previews").catch((refusal) => refusal);
  await Promise.race([previews, new Promise((resolve) => setTimeout(resolve, PATIENCE))]);

  const unread = tell();
  keep();
  byId("status").replaceChildren(...shown(status));
  byId("status").hidden = status.length === 0;
  byId("undo").disabled = !next.canUndo;
  byId("auto").disabled = !question;
  const box = byId("question");
  box.replaceChildren(...(question ? questionParts(question, (id) => goOn("answer", id)) : ending()));
  (byId("typed") ?? box).focus({ preventScroll: true });
  panels.refresh();
  const readFrom = () => (byId("scroller").scrollTop = unread.offsetTop);
  readFrom();
  if (!hasOdds) return;
  const place = byId("scroller").scrollTop;
  previews.then((found) => {
    if (state !== next) return;
    if (found instanceof Refusal) return box.append(problem(found.message));
    const hasScrolled = byId("scroller").scrollTop !== place;
    showPreviews(box, question, found);
    if (!hasScrolled) readFrom();
  });
}

function ending() {
  const result = state.result === null ? "" : `: ${capitalised(state.result.replaceAll("_", " "))}`;
  const again = element("button", { onclick: () => act(begin) }, "Play again");
  return [element("h2.ending", { id: "prompt" }, `The end${result}`), element("p.chips", again)];
}

/** A failure is announced once, and play goes on, since the next try may work. */
function keep() {
  try {
    shelf.keep(state, transcript.passages);
    isKept = true;
    withdraw("storage");
    byId("saved").textContent = "This game is saved in this browser after every answer.";
  } catch {
    const message =
      "This browser will not save the game: its storage is full or turned off. " +
      "Download a save before you leave.";
    if (isKept) warn("storage", message, element("button", { onclick: saveFile }, "Download save"));
    isKept = false;
    byId("saved").textContent = message;
  }
}

const saveFile = () => download(settings.name, state.save);

byId("undo").onclick = undo;
byId("auto").onclick = () => goOn("auto");
byId("new").onclick = () => act(begin);
byId("download").onclick = saveFile;
byId("open").onclick = () => byId("file").click();
byId("file").onchange = async ({ target }) => {
  const [file] = target.files;
  if (file) await act(async () => resume({ save: await textOf(file) }, file.name));
  target.value = "";
};
showTerminalAdvice(settings);

openFirstGame().then(
  () => listenToKeys(() => panels.returnToStory()),
  (error) => cannotLoad("Its rules failed before the first question.", error.message),
);
