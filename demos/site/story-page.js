import { Page } from "./page.js";

/** A page that shows the program's standard output, such as a pixel's story, in its #story. */
export class StoryPage extends Page {
  #story = /** @type {HTMLElement} */ (document.getElementById("story"));
  #text = /** @type {HTMLElement} */ (this.#story.querySelector("pre"));
  #isPrinting = false;

  constructor() {
    super();
    this.#story.querySelector("button")?.addEventListener("click", () => {
      this.#story.hidden = true;
      this.canvas.focus({ preventScroll: true });
    });
  }

  /**
   * The lines that are printed in one frame replace those from before.
   * @param {string} line
   */
  print(line) {
    if (!this.#isPrinting) {
      this.#isPrinting = true;
      queueMicrotask(() => (this.#isPrinting = false));
      this.#text.replaceChildren();
      this.#story.hidden = false;
    }
    this.#text.append(`${line}\n`);
  }
}
