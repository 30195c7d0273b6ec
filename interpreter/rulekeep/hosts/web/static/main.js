// Starts the page, and ties its fixed controls to the game.

import { byId, confirmed, element, fill } from "./dom.js";
import { Interpreter, Refusal } from "./interpreter.js";
import { listenToKeys } from "./keys.js";
import { fetchLanguage, language, rememberLanguage, say } from "./language.js";
import { distribution } from "./odds.js";
import { Play } from "./play.js";
import { loadRules } from "./rules.js";
import { download, showTerminalAdvice } from "./saves.js";
import { settings } from "./settings.js";
import { study } from "./study.js";

const interpreter = new Interpreter((stage, share) => {
  document.querySelector("progress").value = share;
  if (byId("stage").textContent !== stage) byId("stage").textContent = stage;
});
interpreter.start();
const play = new Play(interpreter);

const onSubmit = (form, work) =>
  form?.addEventListener("submit", (event) => {
    event.preventDefault();
    work();
  });

byId("undo").onclick = () => play.goOn("undo");
byId("auto").onclick = () => play.goOn("auto");
byId("auto-all").onclick = async () => {
  if (await confirmed(say("autoAll"), "", say("auto"))) play.goOn("auto", true);
};
byId("own-dice").onchange = ({ target }) => play.goOn("own_dice", target.checked);
byId("new").onclick = () => play.act(() => play.begin());
byId("download").onclick = () => download(play.state.save);
byId("open").onclick = () => byId("file").click();
byId("file").onchange = async ({ target }) => {
  const [file] = target.files;
  if (file) await play.act(async () => play.resume({ save: await file.text() }, file.name));
  target.value = "";
};
onSubmit(byId("start-form"), () => play.act(() => play.begin(null, byId("start").value)));
onSubmit(byId("odds-form"), () =>
  study(play.state, ["odds", byId("expression").value.trim()], byId("odds"), distribution));
byId("language").onchange = async ({ target }) => {
  await play.act(async () => {
    await takeLanguage(target.value).catch(() => Promise.reject(new Refusal(say("languageMissing"))));
    rememberLanguage();
    await play.retell();
  });
  target.value = language.tag;
  target.focus();
};

async function takeLanguage(wanted) {
  await fetchLanguage(wanted);
  const option = ({ tag, name }) => element("option", { value: tag, lang: tag, selected: tag === wanted }, name);
  fill(byId("language"), settings.languages.map(option));
  byId("language").parentElement.hidden = settings.languages.length < 2;
  loadRules(play.panels);
  showTerminalAdvice();
}

/** `?seed=7` in the address starts a game with those dice, once. */
async function open() {
  const address = new URL(location);
  const seed = address.searchParams.get("seed")?.match(/^-?\d{1,18}$/)?.[0];
  await takeLanguage(language.tag).catch(() => takeLanguage(settings.usual));
  await play.open(seed);
  address.searchParams.delete("seed");
  history.replaceState(null, "", address);
  listenToKeys(() => play.panels.returnToStory());
}

/** Where a browser allows no service worker, the page only needs the network again. */
async function workOffline() {
  if (!settings.isPreview) await navigator.serviceWorker.register("offline.js");
}

open().then(
  () => workOffline().catch(() => {}),
  (error) => cannotLoad(say(error instanceof Refusal ? "rulesFailed" : "checkConnection"), error.message),
);
