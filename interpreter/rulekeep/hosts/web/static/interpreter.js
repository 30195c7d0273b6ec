// The page's side of a worker. The rules are all there, and none is here.

import { language, say } from "./language.js";
import { settings } from "./settings.js";

export class Refusal extends Error {}
export class Cancelled extends Refusal {}

export class Interpreter {
  #worker = null;
  #waiting = []; // The worker replies in the order that it was asked.
  #onProgress;
  #language = null; // The one that the worker has been given.

  /** `onProgress` is given a stage and a share from 0 to 1. */
  constructor(onProgress = () => {}) {
    this.#onProgress = onProgress;
  }

  get isBusy() {
    return this.#waiting.length > 0;
  }

  get isStarted() {
    return this.#worker !== null;
  }

  start() {
    if (this.#worker) return;
    let hasPython = false;
    const fail = (detail) => this.stop(new Error(detail));
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.onerror = (event) => fail(event.message ?? "worker.js");
    this.#worker.onmessage = ({ data }) => {
      if (data.reply) this.#waiting.shift().resolve(JSON.parse(data.reply));
      else if (data.failure) fail(data.failure);
      else if ((hasPython ||= data.hasPython)) this.#onProgress(say("settingOut"), 0.85);
      else if (data.fetched < 0.99) this.#onProgress(say("fetching"), data.fetched * 0.6);
      else this.#onProgress(say("startingPython"), 0.6);
    };
    const runtime = new URL(settings.runtime, location.href).href;
    this.#worker.postMessage({ settings: { runtime, archiveBytes: settings.archiveBytes } });
  }

  /** The only way to interrupt a worker. The next request starts another, which has no game. */
  stop(reason = new Cancelled(say("cancelled"))) {
    this.#worker?.terminate();
    this.#worker = this.#language = null;
    for (const { reject } of this.#waiting.splice(0)) reject(reason);
  }

  /** Calls a method of rulekeep.hosts.web.bridge.PageHost, which replies in the page's language. */
  ask(...request) {
    this.start();
    if (this.#language !== language) {
      this.#language = language;
      this.#send("speak", language.catalogue).catch(() => {}); // The next request fails too.
    }
    return this.#send(...request);
  }

  async #send(...request) {
    this.#worker.postMessage({ request: JSON.stringify(request) });
    const reply = await new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
    if (reply.crash) throw new Refusal(`${say("crashed")}\n${reply.crash}`);
    if (reply.refusal !== undefined) throw new Refusal(reply.refusal);
    return reply.value;
  }
}
