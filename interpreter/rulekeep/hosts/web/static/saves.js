// The view of saves: files that go to and from the terminal, and the other games in this browser.

import { byId, confirmed, element } from "./dom.js";

export function download(name, save) {
  const href = URL.createObjectURL(new Blob([save], { type: "application/json" }));
  element("a", { href, download: `${name}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const textOf = (file) =>
  new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result ?? "");
    reader.readAsText(file);
  });

export function showTerminalAdvice({ name, mods }) {
  const link = (mod, at) => [
    at > 0 && ", ",
    element("a", { href: `packs/${encodeURIComponent(mod)}.zip`, download: "" }, `${mod}.zip`),
  ];
  const command = element("code", `rulekeep play --save ${name}.json`);
  byId("terminal").replaceChildren(
    element(
      "p",
      ["A save from a terminal opens here, and one from here opens with ", command, "."],
      mods.length > 0 && [" Put it in one folder with ", ...mods.flatMap(link), "."],
    ),
  );
}

/** `resume` is called with the game that is chosen. */
export function showOtherGames(name, shelf, resume) {
  const row = (game) => {
    const when = new Date(game.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const progress = `${game.answers} answer${game.answers === 1 ? "" : "s"} in`;
    const title = `${when}, ${game.answers === undefined ? "a file as it was opened" : progress}`;
    const remove = async () => {
      if (!(await confirmed("Delete this game?", title, "Delete"))) return;
      shelf.remove(game);
      showOtherGames(name, shelf, resume);
      byId("game-view").focus();
    };
    const action = (label, onclick) =>
      element("button", { onclick, "aria-label": `${label}: ${title}` }, label);
    return element(
      "li",
      element("p", title),
      element(
        "p.chips",
        action("Resume", () => resume(game)),
        action("Download", () => download(name, game.save)),
        action("Delete", remove),
      ),
    );
  };
  const games = shelf.others();
  const parts = [element("h2", "Other games in this browser"), element("ul", games.map(row))];
  byId("earlier").replaceChildren(...(games.length > 0 ? parts : []));
}
