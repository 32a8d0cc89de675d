// Runs a Scanlight program in a web page, which has a #stage that holds a #canvas and a #notice.
// The program's Window calls the methods that engine/window/browser/page.hpp describes.

import { downloadProgram } from "./download.js";
import { droppedFiles } from "./files.js";

/**
 * The part of an Emscripten module that is used here.
 * @typedef {object} Program
 * @property {(words: string[]) => number} callMain
 * @property {(exception: unknown) => [type: string, message?: string]} getExceptionMessage
 * @property {{mkdirTree(path: string): void,
 *   writeFile(path: string, bytes: Uint8Array, options: {canOwn: boolean}): void}} FS
 */

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {KeyboardEvent} event */
const isBrowserShortcut = (event) => event.ctrlKey || event.altKey || event.key === "F5";

export class Page {
  canvas = /** @type {HTMLCanvasElement} */ (element("canvas"));

  /** For a build with threads: see web-program.cmake. */
  workerCount = Math.min(2 * (navigator.hardwareConcurrency - 1), 24);

  /** @type {import("./download.js").Asset[]} */
  assets = [];

  /** @type {Program | undefined} */
  #program;
  #context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d", { alpha: false }));
  /** @type {ImageData | undefined} */
  #copy;
  /** @type {string[]} */
  #dropped = [];
  #drops = 0;
  #lastError = "";
  #hasWindow = false;
  #needsRedraw = false;
  /** @type {(() => boolean) | undefined} */
  #turn;

  /**
   * @param {string} name  That of the program's CMake target.
   * @param {string[]} words  Its arguments.
   */
  async start(name, words = []) {
    try {
      // Safari on a phone may refuse the memory that threads share.
      const program = await this.#create(name, crossOriginIsolated).catch((error) => {
        if (!crossOriginIsolated) throw error;
        console.warn(`scanlight: going on without threads: ${error}`);
        return this.#create(name, false);
      });
      this.#program = program;
      for (const asset of this.assets) this.#write(`/assets/${asset.name}`, asset.bytes);
      this.#listen();
      const status = program.callMain([...words]);
      this.#end(status === 0 ? "The program has ended." : `The program has stopped: ${this.#lastError}`);
    } catch (error) {
      // Window::run leaves `main` by a trap, on purpose.
      if (!this.#turn) this.#fail(error);
    }
  }

  /**
   * Takes a line of the program's standard output. A page can override it.
   * @param {string} line
   */
  print(line) {
    console.log(line);
  }

  /**
   * Takes what was dropped on the page, for Window::dropped_files. A page can override it.
   * @param {import("./files.js").NamedFile[]} files
   */
  async receive(files) {
    const folder = `/dropped/${++this.#drops}`;
    for (const { name, data } of files) this.#write(`${folder}/${name}`, new Uint8Array(await data.arrayBuffer()));
    this.#dropped.push(...new Set(files.map(({ name }) => `${folder}/${name.split("/")[0]}`)));
  }

  /** Has a program that is resting draw again. */
  wake() {
    this.#needsRedraw = true;
  }

  /**
   * @param {number} width
   * @param {number} height
   * @param {boolean} resizable
   */
  open(width, height, resizable) {
    if (this.#hasWindow) return false;
    element("stage").style.setProperty("--width", `${width}`);
    element("stage").style.setProperty("--height", `${height}`);
    this.canvas.classList.toggle("fixed", !resizable);
    this.canvas.focus({ preventScroll: true });
    return (this.#hasWindow = true);
  }

  close() {
    this.#hasWindow = false;
  }

  canvasPixels() {
    const { width, height } = this.canvas.getBoundingClientRect();
    return [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
  }

  /**
   * @param {ArrayBuffer} memory
   * @param {number} address
   * @param {number} width
   * @param {number} height
   */
  show(memory, address, width, height) {
    const bytes = new Uint8ClampedArray(memory, address, width * height * 4);
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    if (memory instanceof ArrayBuffer) {
      this.#context.putImageData(new ImageData(bytes, width, height), 0, 0);
    } else {
      // A canvas takes no memory that threads share.
      if (this.#copy?.width !== width || this.#copy.height !== height) this.#copy = new ImageData(width, height);
      this.#copy.data.set(bytes);
      this.#context.putImageData(this.#copy, 0, 0);
    }
    element("notice").hidden = true;
  }

  takeRedraw() {
    const needed = this.#needsRedraw;
    this.#needsRedraw = false;
    return needed;
  }

  takeDropped() {
    return this.#dropped.shift() ?? "";
  }

  /** @param {boolean} wanted */
  setFullScreen(wanted) {
    if (wanted === this.isFullScreen()) return;
    // An iPhone has no such thing, and a frame may not be allowed it.
    (wanted ? element("stage").requestFullscreen?.() : document.exitFullscreen())?.catch(console.warn);
  }

  isFullScreen() {
    return Boolean(document.fullscreenElement);
  }

  /** @param {() => boolean} turn */
  run(turn) {
    this.#turn = turn;
    const onRefresh = () => {
      this.takeTurn();
      if (this.#turn) requestAnimationFrame(onRefresh);
    };
    requestAnimationFrame(onRefresh);
  }

  /** Lets the program take its input and draw, if it is running. */
  takeTurn() {
    try {
      if (this.#turn && !this.#turn()) this.#end("The program has ended.");
    } catch (error) {
      this.#fail(error);
    }
  }

  /**
   * Whether the program is not to see this key at all. A page can override it.
   * @param {KeyboardEvent} event
   */
  keepsFromProgram(event) {
    // A Mac never says that a key has come up if Cmd was down, so it would stay held.
    return event.metaKey || (event.target !== this.canvas && event.target !== document.body);
  }

  /**
   * @param {string} name
   * @param {boolean} withThreads
   * @returns {Promise<Program>}
   */
  async #create(name, withThreads) {
    const progress = /** @type {HTMLProgressElement} */ (element("notice").querySelector("progress"));
    const { create, script, wasm, assets } = await downloadProgram(name, withThreads, (share) => (progress.value = share));
    this.assets = assets;
    return create({
      page: this,
      canvas: this.canvas,
      wasmBinary: wasm,
      mainScriptUrlOrBlob: script,
      print: (/** @type {string} */ line) => this.print(line),
      printErr: (/** @type {string} */ line) => console.warn((this.#lastError = line)),
    });
  }

  /**
   * @param {string} path
   * @param {Uint8Array} bytes
   */
  #write(path, bytes) {
    this.#program?.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    this.#program?.FS.writeFile(path, bytes, { canOwn: true });
  }

  #listen() {
    // SDL clears the canvas when the browser's window is resized.
    addEventListener("resize", () => this.wake());
    this.canvas.addEventListener("contextrestored", () => this.wake());
    // In a frame, the keys go to the page around it until this has the focus.
    this.canvas.addEventListener("pointerdown", () => this.canvas.focus({ preventScroll: true }));
    this.canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    addEventListener("keydown", (event) => {
      // SDL would take every key for the program: those for the rest of the page, and Ctrl+R too.
      if (this.keepsFromProgram(event)) event.stopImmediatePropagation();
      else if (isBrowserShortcut(event)) event.preventDefault = () => {};
    }, { capture: true });
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", async (event) => {
      event.preventDefault();
      try {
        if (event.dataTransfer) await this.receive(await droppedFiles(event.dataTransfer));
      } catch (error) {
        this.print(`What was dropped can't be read: ${error}`);
      }
    });
  }

  /** @param {unknown} error */
  #fail(error) {
    console.error(error);
    let cause = error instanceof Error ? error.message : this.#program?.getExceptionMessage(error).findLast(Boolean);
    if (error instanceof WebAssembly.CompileError) cause = `this browser may be too old for it (${cause})`;
    this.#end(`The program has stopped: ${cause}`);
  }

  /** @param {string} message */
  #end(message) {
    this.#turn = undefined;
    document.exitPointerLock?.();
    const text = Object.assign(document.createElement("p"), { textContent: message });
    const again = Object.assign(document.createElement("button"), { textContent: "Start again" });
    again.addEventListener("click", () => location.reload());
    element("notice").replaceChildren(text, again);
    element("notice").hidden = false;
    again.focus({ preventScroll: true });
  }
}
