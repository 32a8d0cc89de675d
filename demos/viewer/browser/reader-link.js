// The page's end of the reader's worker. It keeps the messages until model_source.cpp asks for them.

/**
 * @typedef {object} Request
 * @property {import("./files.js").NamedFile[]} files  All that the reader may look at.
 * @property {string[]} chosen  The files and folders among which the model is.
 * @property {number} up  An UpAxis.
 */

export class ReaderLink {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {(Uint8Array | "crashed" | "not started")[]} */
  #messages = [];

  /** @param {Request} request */
  start(request) {
    this.stop();
    const messages = this.#messages; // a worker that has been stopped can't add to the next one's
    this.#worker = new Worker(new URL("reader-worker.js", import.meta.url), { type: "module" });
    this.#worker.onmessage = (event) => messages.push(event.data);
    this.#worker.onerror = () => messages.push("not started");
    this.#worker.postMessage(request);
  }

  stop() {
    this.#worker?.terminate();
    this.#messages = [];
  }

  /** That of the next message. 0 if there is none yet, -1 after a crash, -2 if it never started. */
  nextSize() {
    const next = this.#messages[0];
    if (next === "crashed") return -1;
    return next === "not started" ? -2 : (next?.length ?? 0);
  }

  /** @param {Uint8Array} room */
  take(room) {
    room.set(/** @type {Uint8Array} */ (this.#messages.shift()));
  }
}
