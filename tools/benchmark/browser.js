// WebAssembly in Chromium against native SSE4, on one thread each, in alternating rounds; and then
// the game's frame rate. Usage: node browser.js [BUILDING...]     (tools/bench --browser runs it)

import { execFileSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import path from "node:path";

import { launchChromium } from "../../tests/browser/visitor.js";
import { ISOLATION, originOf, serve } from "../serve.js";

const ROUNDS = 3;
const BUILD = path.resolve(import.meta.dirname, "../../build");
const buildings = process.argv.slice(2).map((file) => path.resolve(file));
const browser = await launchChromium();

/** @param {number[]} values */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * Runs a job on a page of the web build.
 * @param {string} address
 * @param {import("playwright-core").BrowserContextOptions & {headers?: Record<string, string>}} options
 * @param {(page: import("playwright-core").Page) => Promise<void>} job
 */
async function inPage(address, { headers = {}, ...options }, job) {
  const server = await serve(path.join(BUILD, "web"), 0, headers);
  const page = await browser.newPage(options);
  await page.goto(`${originOf(server)}/${address}`);
  await job(page);
  await page.close();
  server.close();
}

/**
 * Starts the program, with copies of the models at the paths that they have here.
 * @param {import("playwright-core").Page} page
 */
async function loadProgram(page) {
  const files = ["/usr/share/glmark2/models", ...buildings.map(path.dirname)]
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => path.join(folder, `${name}`)))
    .filter((file) => statSync(file).isFile());
  await page.route(/\/model\?\d+$/, (route) => route.fulfill({ path: files[Number(route.request().url().split("?")[1])] }));
  return page.evaluateHandle(async (paths) => {
    let printed = "";
    const script = "/bin/scanlight_rows.js";
    const program = await (await import(script)).default({ print: (/** @type {string} */ line) => (printed = line) });
    for (const [i, file] of paths.entries()) {
      program.FS.mkdirTree(file.slice(0, file.lastIndexOf("/")));
      program.FS.writeFile(file, new Uint8Array(await (await fetch(`/model?${i}`)).arrayBuffer()));
    }
    return (/** @type {string[]} */ words) => (program.callMain(words), printed);
  }, files);
}

/** @param {import("playwright-core").Page} page */
async function compareRows(page) {
  const inBrowser = await loadProgram(page);
  console.log("| scene | size | mode | SSE4 ms | Chromium ms | ratio |\n|---|---|---|--:|--:|--:|");
  const ratios = [];
  for (let row = 0; ; ++row) {
    const words = [`${row}`, ...buildings];
    /** @type {number[][]} */
    const rounds = [];
    let name = "";
    while (rounds.length < ROUNDS) {
      const native = execFileSync(path.join(BUILD, "release/bin/scanlight_rows"), ["sse4", ...words]).toString().split("\t");
      if (native.length < 2) break;
      const web = (await inBrowser.evaluate((run, all) => run(all), ["wasm", ...words])).split("\t");
      name = native[0];
      rounds.push([Number(native[1]), Number(web[1]), Number(web[1]) / Number(native[1])]);
    }
    if (rounds.length === 0) break;
    const [native, web, ratio] = [0, 1, 2].map((column) => median(rounds.map((round) => round[column])));
    console.log(`| ${name} | ${native.toFixed(1)} | ${web.toFixed(1)} | ${ratio.toFixed(2)}x |`);
    ratios.push(ratio);
  }
  const mean = ratios.reduce((a, b) => a * b) ** (1 / ratios.length);
  console.log(`\nGeometric mean ${mean.toFixed(2)}x, highest ${Math.max(...ratios).toFixed(2)}x\n`);
}

/**
 * Runs about for ten seconds, once the resolution has had five to settle.
 * @param {import("playwright-core").Page} page
 */
async function playGame(page) {
  await page.locator("#notice").waitFor({ state: "hidden" });
  await page.keyboard.down("d");
  await page.waitForTimeout(5000);
  return page.evaluate(async () => {
    const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
    const start = await new Promise(requestAnimationFrame);
    let [frames, now] = [0, start];
    for (; now - start < 10000; ++frames) now = await new Promise(requestAnimationFrame);
    return `${((1000 * frames) / (now - start)).toFixed(1)} | ${canvas.width}x${canvas.height}`;
  });
}

await inPage("site/lessons.html", {}, compareRows);
console.log("| the game's window | threads | frames a second | its resolution |\n|---|---|--:|--:|");
for (const [width, height, deviceScaleFactor] of [[1280, 720, 1], [1920, 1080, 1], [390, 844, 3]]) {
  for (const [threads, headers] of Object.entries({ no: {}, yes: ISOLATION })) {
    await inPage("site/game.html", { viewport: { width, height }, deviceScaleFactor, headers }, async (page) =>
      console.log(`| ${width * deviceScaleFactor}x${height * deviceScaleFactor} | ${threads} | ${await playGame(page)} |`));
  }
}
await browser.close();
