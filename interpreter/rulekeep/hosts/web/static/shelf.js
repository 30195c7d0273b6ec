// The games kept in this browser. Each has a key of its own, so that none is written over by another.

const KEPT_PASSAGES = 60;

export class Shelf {
  #prefix;
  #key;
  #written = null;

  /** Sites can share one storage, and an address can change, so the packs name the shelf. */
  constructor(packs) {
    this.#prefix = `rulekeep:${packs.join("+")}:`;
    this.startAnother();
  }

  /** Newest first, each with its `key`, `time`, `answers`, `save` and `passages`. */
  games() {
    const read = (key) => {
      try {
        const text = localStorage.getItem(key);
        return { ...JSON.parse(text), key, text };
      } catch {
        return {};
      }
    };
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.#prefix));
      const games = keys.map(read).filter(({ save }) => typeof save === "string");
      return games.sort((first, second) => second.time - first.time);
    } catch {
      return []; // Storage is forbidden, which the first attempt to keep a game will report.
    }
  }

  others() {
    return this.games().filter(({ key, answers }) => key !== this.#key && answers !== 0);
  }

  startAnother() {
    this.goOnWith({ key: this.#prefix + crypto.getRandomValues(new Uint32Array(2)).join("-") });
  }

  goOnWith({ key, text = null }) {
    this.#key = key;
    this.#written = text;
  }

  /** Throws if the browser will not store it, and what was stored before then stands. */
  keep({ save, answers }, passages) {
    const isOvertaken = localStorage.getItem(this.#key) !== this.#written; // By another tab.
    if (isOvertaken) this.startAnother();
    const write = (passages) => {
      const text = JSON.stringify({ time: Date.now(), answers, save, passages });
      localStorage.setItem(this.#key, text);
      this.#written = text;
    };
    try {
      write(passages.slice(-KEPT_PASSAGES));
    } catch {
      write([]); // The save alone may still fit.
    }
  }

  /** Puts a save from a file on the shelf as it is, and says whether the browser took it. */
  keepCopy(save) {
    try {
      this.keep({ save }, []);
      return true;
    } catch {
      return false;
    } finally {
      this.startAnother();
    }
  }

  remove({ key }) {
    localStorage.removeItem(key);
  }
}
