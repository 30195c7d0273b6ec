// The games kept in this browser. Sites can share one storage and an address can change, so each
// save says what site wrote it. A page writes only over a save that it last read or wrote itself.

import { settings } from "./settings.js";

const GAMES = "rulekeep-game:";
const NAMES = "rulekeep-name:";
const RELEASE_2 = "rulekeep:";
const STORY_LETTERS = 120_000;

const here = { ...settings.identity, path: new URL(".", location).pathname };
const TAB = `rulekeep-tab:${here.path}`;
const unique = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** Gives `otherwise` where storage is forbidden or full, or holds what cannot be read. */
function tried(work, otherwise = null) {
  try {
    return work();
  } catch {
    return otherwise;
  }
}

/** A stored game, if it is of a pack with this name. `isOwn` if it is surely of this very game. */
function read(text, key) {
  const game = JSON.parse(text);
  const { site } = game;
  const packs = site?.packs ?? key.split(":")[1].split("+");
  if (typeof game.save !== "string" || !packs.includes(here.name)) return null;
  const isAlike = site?.texts === here.texts || site?.marks.some((mark) => here.marks.includes(mark));
  const isHere = site?.path === here.path && site.title === here.title;
  const isOwn = isHere || Boolean(isAlike && packs.every((pack) => here.packs.includes(pack)));
  key ??= game.key;
  const name = tried(() => localStorage.getItem(NAMES + key));
  return { ...game, key, name, isOwn, isHere, isWritable: isHere && isAlike };
}

export class Shelf {
  key;
  #stamp;
  #sizes = new WeakMap();

  constructor() {
    this.startAnother();
  }

  /** Newest first. */
  games() {
    const keys = tried(() => Object.keys(localStorage), []);
    return keys
      .filter((key) => key.startsWith(GAMES) || key.startsWith(RELEASE_2))
      .map((key) => tried(() => read(localStorage.getItem(key), key)))
      .filter((game) => game && (game.site || game.answers !== 0))
      .sort((first, second) => second.time - first.time);
  }

  /** The game that this tab was playing, or else the one last played at this address or any. */
  latest() {
    const own = tried(() => read(sessionStorage.getItem(TAB)));
    const played = this.games().filter(({ isOwn, isFile }) => isOwn && !isFile);
    return own?.isOwn ? own : (played.find(({ isHere }) => isHere) ?? played[0]);
  }

  startAnother(name = null) {
    this.key = GAMES + unique();
    this.#stamp = null;
    if (name) this.rename(this, name);
  }

  /** Later saves replace this one, unless it must be left as it is. */
  goOnWith(game, isChanged) {
    if (isChanged || game.isFile || !game.isWritable) return this.startAnother(game.name);
    this.key = game.key;
    this.#stamp = game.stamp;
  }

  /** Says whether the browser took it. If not, what was stored before stands. */
  keep({ save, answers, caption }, told) {
    const game = { time: Date.now(), site: here, answers, caption, save };
    const story = this.#latestOf(told);
    // The save alone may still fit.
    const isKept = [story, []].some((passages) => tried(() => this.#write({ ...game, passages })));
    const text = JSON.stringify({ ...game, passages: story, key: this.key, stamp: this.#stamp });
    tried(() => sessionStorage.removeItem(TAB));
    tried(() => sessionStorage.setItem(TAB, text));
    return isKept;
  }

  #write(game) {
    const stored = localStorage.getItem(this.key);
    const isOvertaken = stored !== null && !stored.startsWith(`{"stamp":"${this.#stamp}"`);
    if (isOvertaken) this.startAnother(); // By another tab.
    else if (stored?.includes(JSON.stringify(game.save))) return true;
    const stamp = unique();
    localStorage.setItem(this.key, JSON.stringify({ stamp, ...game }));
    this.#stamp = stamp;
    // A game that has not begun is written only to learn whether it can be.
    if (game.answers === 0) localStorage.removeItem(this.key);
    return true;
  }

  #latestOf(told) {
    let from = told.length;
    for (let room = STORY_LETTERS; from > 0 && room > 0; ) {
      const each = told[--from];
      if (!this.#sizes.has(each)) this.#sizes.set(each, JSON.stringify(each).length);
      room -= this.#sizes.get(each);
    }
    return told.slice(from);
  }

  /** Puts a save from a file on the shelf as it is, and says whether the browser took it. */
  keepFile(save) {
    const text = JSON.stringify({ time: Date.now(), site: here, isFile: true, save });
    return tried(() => (localStorage.setItem(GAMES + unique(), text), true), false);
  }

  rename({ key }, name) {
    return tried(() => (localStorage.setItem(NAMES + key, name), true), false);
  }

  remove({ key }) {
    localStorage.removeItem(key);
    localStorage.removeItem(NAMES + key);
  }
}
