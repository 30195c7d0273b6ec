// The page's side of the worker. The rules are all there, and none is here.

export class Refusal extends Error {}

export class Interpreter {
  #worker = new Worker("worker.js", { type: "module" });
  #waiting = []; // The worker replies in the order that it was asked.

  /** `onProgress` is given a stage and a share from 0 to 1. */
  constructor(settings, { onProgress, onFailure }) {
    let hasPython = false;
    this.#worker.onerror = (event) => onFailure(event.message ?? "worker.js could not be run");
    this.#worker.onmessage = ({ data }) => {
      if (data.reply) this.#waiting.shift()(JSON.parse(data.reply));
      else if (data.failure) onFailure(data.failure);
      else if ((hasPython ||= data.hasPython)) onProgress("Setting out the game…", 0.85);
      else if (data.fetched < 0.99) onProgress("Fetching the game…", data.fetched * 0.6);
      else onProgress("Starting Python…", 0.6);
    };
    const runtime = new URL(settings.runtime, location.href).href;
    this.#worker.postMessage({ settings: { ...settings, runtime } });
  }

  /** Calls a method of rulekeep.hosts.web.bridge.PageHost. */
  async ask(...request) {
    this.#worker.postMessage({ request: JSON.stringify(request) });
    const { value, refusal } = await new Promise((resolve) => this.#waiting.push(resolve));
    if (refusal !== undefined) throw new Refusal(refusal);
    return value;
  }
}
