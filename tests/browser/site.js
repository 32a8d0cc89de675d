// What the tests of the site share. The command is their reference: SSE4 and scalar give the same
// bytes as WebAssembly, and the other suites check the command against the maths.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after } from "node:test";

import { eventually, launchChromium, Visitor } from "./visitor.js";

/** @typedef {import("./visitor.js").Picture} Picture */

export const ROOT = path.resolve(import.meta.dirname, "../..");
export const CRATE = path.join(ROOT, "assets/models/crate.obj");
export const scratch = mkdtempSync(path.join(tmpdir(), "scanlight-"));

const browser = await launchChromium();
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

/**
 * The site is in the subfolder /site/ of a host that sends no special headers.
 * @param {import("node:test").TestContext} test
 * @param {Parameters<typeof Visitor.arrive>[3]} options
 */
export const arrive = (test, options = {}) => Visitor.arrive(test, browser, path.join(ROOT, "build/web"), options);

/** @param {string[]} words */
export function command(...words) {
  const program = process.env.SCANLIGHT ?? path.join(ROOT, "build/release/bin/scanlight");
  return execFileSync(program, ["--cpu=scalar", "--size=800x450", ...words], { cwd: scratch, stdio: "pipe" }).toString();
}

/**
 * @param {string[]} words
 * @returns {Picture}
 */
export function commandPicture(...words) {
  command(...words, "-o", "expected.ppm");
  const file = readFileSync(path.join(scratch, "expected.ppm"));
  const [width, height] = file.toString("latin1", 2, 20).trim().split(/\s/).map(Number);
  return { width, height, rgb: file.subarray(-3 * width * height) };
}

/**
 * Whether they are the same, below the bar and its messages and above the status line.
 * @param {Picture} seen
 * @param {Picture} expected
 */
export function isSameScene(seen, expected) {
  const rows = (/** @type {Picture} */ { width, height, rgb }) =>
    rgb.subarray(3 * width * Math.floor(0.3 * height), 3 * width * Math.floor(0.92 * height));
  return seen.width === expected.width && seen.height === expected.height && rows(seen).equals(rows(expected));
}

/**
 * @param {Visitor} visitor
 * @param {string[]} words  For the command.
 */
export function comesToShow(visitor, ...words) {
  const expected = commandPicture(...words);
  return eventually(async () => isSameScene(await visitor.picture(), expected), `the picture of [${words}]`);
}

/**
 * The middle of one of the bar's buttons. Their letters are 7 pixels wide.
 * @param {string} label
 * @returns {[number, number]}
 */
export function buttonAt(label, windowWidth = 800) {
  let [x, y] = [4, 19];
  for (const next of "Wireframe,Flat,Gouraud,Phong,All four,Open,Open a folder,Samples,Screenshot".split(",")) {
    const width = 7 * next.length + 18;
    if (x + width > windowWidth - 4) [x, y] = [4, y + 35];
    if (next === label) return [x + width / 2, y];
    x += width + 4;
  }
  throw new Error(`there is no button ${label}`);
}
