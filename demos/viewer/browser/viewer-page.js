// What the viewer's page has beyond any program's: files to open, its address, and downloads.

import { named } from "./files.js";
import { ReaderLink } from "./reader-link.js";
import { StoryPage } from "./story-page.js";

/** @typedef {import("./files.js").NamedFile} NamedFile */

const SAMPLES = "/assets/models/";
const LONGEST_ADDRESS = 16000;

/** The names and values in the page's address, by turns. They may follow a ? or a #. */
function addressWords() {
  const query = `${location.search.slice(1)}&${location.hash.slice(1)}`;
  if (query.length > LONGEST_ADDRESS) return [`${query.slice(0, 20)}... (it is too long)`, ""];
  return [...new URLSearchParams(query)].flat();
}

/**
 * Commas stay as they are, so that eye=1,2,3 can be read.
 * @param {string} text
 */
const encoded = (text) => encodeURIComponent(text).replaceAll("%2C", ",");

export class ViewerPage extends StoryPage {
  reader = new ReaderLink();

  /**
   * Each set of files that has been opened. Number N goes by the path /opened/N/ANYTHING.
   * @type {NamedFile[][]}
   */
  #opened = [];
  #chosen = "";
  /** @type {string | undefined} */
  #firstQuery;
  /** @type {string | undefined} */
  #query;
  #addressIsStale = false;

  startViewer() {
    addEventListener("hashchange", () => location.reload());
    // Safari opens its file dialog only during the click itself. Dear ImGui may need one turn to see
    // the button go down, and another to see it come up.
    for (const release of ["mouseup", "touchend"]) {
      addEventListener(release, () => {
        this.takeTurn();
        this.takeTurn();
      });
    }
    return this.start("viewer", addressWords());
  }

  /**
   * Ctrl+F is for finding, not for flying.
   * @param {KeyboardEvent} event
   */
  keepsFromProgram(event) {
    return event.ctrlKey || event.altKey || super.keepsFromProgram(event);
  }

  /** @param {boolean} folder */
  choose(folder) {
    const input = /** @type {HTMLInputElement} */ (document.getElementById(folder ? "folder" : "files"));
    input.onchange = () => {
      this.receive([...(input.files ?? [])].map(named));
      input.value = ""; // so that the same file can be chosen again
    };
    input.click();
  }

  /** @param {NamedFile[]} files */
  async receive(files) {
    if (files.length === 0) return;
    const label = files.length === 1 || files[0].name.includes("/") ? files[0].name.split("/")[0] : `${files.length} files`;
    this.#chosen = `/opened/${this.#opened.push(files) - 1}/${label}`;
    this.wake();
  }

  takeChosen() {
    const path = this.#chosen;
    this.#chosen = "";
    return path;
  }

  /**
   * @param {string} path  A sample's, or one from `takeChosen`.
   * @param {number} up
   */
  read(path, up) {
    if (path.startsWith(SAMPLES)) {
      const files = this.assets.map(({ name, bytes }) => ({ name: name.replace("models/", ""), data: new Blob([bytes]) }));
      this.reader.start({ files, chosen: [path.slice(SAMPLES.length)], up });
    } else {
      const files = this.#opened[Number(path.split("/")[2])];
      this.reader.start({ files, chosen: [...new Set(files.map(({ name }) => name.split("/")[0]))], up });
    }
  }

  /** @param {[name: string, value: string][]} flags */
  followView(flags) {
    const query = flags.map(([name, value]) => (value ? `${name}=${encoded(value)}` : name)).join("&");
    // The address stays as it came until the view changes, so a plain one still fits any screen.
    this.#firstQuery ??= query;
    if (query === (this.#query ?? this.#firstQuery)) return;
    this.#query = query;
    // Browsers allow only so many changes a second.
    if (!this.#addressIsStale) setTimeout(() => this.#writeAddress(), 350);
    this.#addressIsStale = true;
  }

  copyLink() {
    this.#writeAddress();
    // A page can be refused the clipboard, and a frame has no address bar, so it is shown too.
    this.print(location.href);
    navigator.clipboard?.writeText(location.href).catch(console.warn);
  }

  /** @param {Uint8Array<ArrayBuffer>} png */
  download(png) {
    const href = URL.createObjectURL(new Blob([png], { type: "image/png" }));
    Object.assign(document.createElement("a"), { href, download: "scanlight.png" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }

  #writeAddress() {
    this.#addressIsStale = false;
    history.replaceState(null, "", `?${this.#query ?? this.#firstQuery}`);
  }
}
