// A visitor to a site, in Chromium: what the tests do to a page, and what they see of it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

import { originOf, serve } from "../../tools/serve.js";

/** @typedef {{width: number, height: number, rgb: Buffer}} Picture */

export const launchChromium = () =>
  chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });

/**
 * The page answers in its own time, so look again until it has.
 * @param {() => unknown} condition
 * @param {string} what
 */
export async function eventually(condition, what) {
  for (const deadline = Date.now() + 30000; !(await condition()); await sleep(50))
    assert.ok(Date.now() < deadline, `gave up waiting for ${what}`);
}

export class Visitor {
  /** All that the page has logged. */
  log = "";
  /** @type {string[]} */
  requests = [];

  /**
   * @param {import("playwright-core").Page} page
   * @param {import("playwright-core").CDPSession} devTools
   * @param {string} origin
   */
  constructor(page, devTools, origin) {
    this.page = page;
    this.devTools = devTools;
    this.origin = origin;
    /** Where the program is, which need not be the page itself. */
    this.frame = page.mainFrame();
    page.on("console", (message) => (this.log += `${message.text()}\n`));
    page.context().on("request", (request) => this.requests.push(`${request.method()} ${request.url()}`));
  }

  /**
   * Serves a folder until the test is over.
   * @param {import("node:test").TestContext} test
   * @param {import("playwright-core").Browser} browser
   * @param {string} folder
   * @param {import("playwright-core").BrowserContextOptions & {headers?: Record<string, string>}} options
   */
  static async arrive(test, browser, folder, { headers = {}, ...options } = {}) {
    const server = await serve(folder, 0, headers);
    const context = await browser.newContext({ viewport: { width: 800, height: 450 }, ...options });
    const page = await context.newPage();
    const visitor = new Visitor(page, await context.newCDPSession(page), originOf(server));
    /** @type {Error[]} */
    const uncaught = [];
    page.on("pageerror", (error) => uncaught.push(error));
    test.after(async () => {
      await context.close();
      server.close();
      assert.deepEqual(uncaught, []);
      const elsewhere = visitor.requests.filter((request) => !/^GET (blob:)?http:\/\/127\.0\.0\.1:/.test(request));
      assert.deepEqual(elsewhere, [], "a page only fetches, and only from its own host");
    });
    return visitor;
  }

  /**
   * Goes there, and waits for the first picture.
   * @param {string} path
   */
  async open(path) {
    await this.page.goto(new URL(path, this.origin).href);
    await this.page.locator("#notice").waitFor({ state: "hidden" });
  }

  /** @returns {Promise<Picture>} The canvas's own pixels. */
  async picture() {
    const { width, height, base64 } = await this.frame.evaluate(async () => {
      const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
      const image = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
      const reader = new FileReader();
      reader.readAsDataURL(new Blob([new Uint8Array(image).filter((_, i) => i % 4 < 3)]));
      await new Promise((resolve) => (reader.onload = resolve));
      return { width: canvas.width, height: canvas.height, base64: `${reader.result}`.split(",")[1] };
    });
    return { width, height, rgb: Buffer.from(base64, "base64") };
  }

  /**
   * @param {number} x  As a share of the width.
   * @param {number} y
   */
  async colorAt(x, y) {
    const { width, height, rgb } = await this.picture();
    const at = 3 * (Math.floor(y * height) * width + Math.floor(x * width));
    return { r: rgb[at], g: rgb[at + 1], b: rgb[at + 2] };
  }

  /** @param {string} text */
  isTold(text) {
    return eventually(() => this.log.includes(text), `"${text}"`);
  }

  /**
   * Drags real files or folders in from outside the browser.
   * @param {string[]} files
   */
  async drop(files) {
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"]))
      await this.devTools.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
  }

  /**
   * Puts fingers down at the first places, and slides them to the second.
   * @param {number[][]} from
   * @param {number[][]} to
   */
  async slide(from, to) {
    for (let step = 0; step <= 4; ++step) {
      const touchPoints = from.map(([x, y], id) => ({
        id,
        x: x + ((to[id][0] - x) * step) / 4,
        y: y + ((to[id][1] - y) * step) / 4,
      }));
      await this.devTools.send("Input.dispatchTouchEvent", { type: step ? "touchMove" : "touchStart", touchPoints });
      await this.nextFrames();
    }
  }

  async lift() {
    await this.devTools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await this.nextFrames();
  }

  nextFrames() {
    return this.frame.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }
}
