// The list of saves in this browser, and the files that go to and from the terminal.

import { button, byId, confirmed, element, fill, typedText, warn } from "./dom.js";
import { dateOf, say } from "./language.js";
import { settings } from "./settings.js";

const FILE = `${settings.identity.name}.json`;

export function download(save) {
  const href = URL.createObjectURL(new Blob([save], { type: "application/json" }));
  element("a", { href, download: FILE }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function showTerminalAdvice() {
  const link = (mod) => {
    const href = `packs/${encodeURIComponent(mod)}.zip?${settings.build}`;
    return [" ", element("a", { href, download: `${mod}.zip` }, `${mod}.zip`)];
  };
  fill(
    byId("terminal"),
    element("p", say("inTerminal"), " ", element("code", `rulekeep play --save ${FILE}`)),
    settings.mods.length > 0 && element("p", say("besideMods"), settings.mods.map(link)),
  );
}

const headingIn = (told) => told?.events?.findLast?.((event) => event?.type === "heading")?.text;

/** Gives each game its `party`, and a `title` from its checkpoint's names and its latest heading. */
export function described(games, reword) {
  return Promise.all(games.map(async (game) => {
    const stored = [game.caption ?? {}, game.passages?.findLast?.(headingIn) ?? {}];
    // Saves can still be downloaded when the rules have failed.
    const [{ scene = [], party }, told] = await reword(stored).catch(() => stored);
    const names = [...new Set([...scene, headingIn(told)])].filter(Boolean);
    return { ...game, party, title: names.join(", ") || say(game.isFile ? "asOpened" : "untitled") };
  }));
}

/** `describe` does as `described`, and `resume` is called with the game that is chosen. */
export async function showSaves(shelf, describe, resume) {
  const games = await describe(shelf.games());
  const again = () => {
    showSaves(shelf, describe, resume);
    byId("game-view").focus();
  };
  const list = (title, about, some) =>
    some.length > 0 && [
      element("h2", title),
      about && element("p.quiet", about),
      element("ul", some.map((game) => row(game, shelf, resume, again))),
    ];
  fill(
    byId("saves"),
    list(say("ownSaves"), "", games.filter(({ isOwn }) => isOwn)),
    list(say("unsureSaves"), say("unsureAbout"), games.filter(({ isOwn }) => !isOwn)),
  );
}

function row(game, shelf, resume, again) {
  const isPlayed = game.key === shelf.key;
  const title = game.name || game.title;
  const when = dateOf(game.time);
  // The count would tell of other seats' hidden answers.
  const isCounted = game.answers !== undefined && !game.caption?.hasSecrets;
  const progress = isCounted ? say("progress", { when, count: game.answers }) : when;
  const rename = async () => {
    const name = await typedText(say("nameIt"), game.title, say("name"), game.name ?? "");
    if (name !== null && !shelf.rename(game, name.trim())) warn("storage", say("notSaved"));
    again();
  };
  const remove = async () => {
    if (await confirmed(say("deleteIt"), `${title}. ${progress}`, say("delete"))) shelf.remove(game);
    again();
  };
  const action = (key, onclick) =>
    button(say(key), onclick, { "aria-label": say("captioned", { caption: say(key), text: title }) });
  return element(
    "li",
    element("p", element("b", title), game.name && [" ", game.title]),
    game.party && element("p.quiet", game.party),
    element("p.quiet", progress, " ", isPlayed && element("b", say("beingPlayed"))),
    element(
      "p.chips",
      !isPlayed && action(game.isOwn ? "resume" : "openCopy", () => resume(game)),
      action("name", rename),
      action("download", () => download(game.save)),
      action("delete", remove),
    ),
  );
}
