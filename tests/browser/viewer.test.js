import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { ISOLATION, originOf, serve } from "../../tools/serve.js";
import { arrive, buttonAt, comesToShow, command, CRATE, ROOT, scratch } from "./site.js";
import { eventually } from "./visitor.js";

/** @param {import("./visitor.js").Visitor} visitor */
const query = (visitor) => new URL(visitor.page.url()).searchParams;

/** @param {URLSearchParams} flags */
const asWords = (flags) => [...flags].map(([name, value]) => (value ? `--${name}=${value}` : `--${name}`));

test("the keys and the bar switch the modes, with no click first", async (t) => {
  const visitor = await arrive(t);
  await visitor.open("/site/");
  await comesToShow(visitor);
  const modes = ["Wireframe", "Flat", "Gouraud", "Phong"];
  for (const [i, mode] of modes.entries()) {
    await visitor.page.keyboard.press(`${i + 1}`);
    await comesToShow(visitor, `--mode=${mode}`);
  }
  await visitor.page.keyboard.press("Escape"); // a page has nothing to quit to
  for (const mode of modes) {
    await visitor.page.mouse.click(...buttonAt(mode));
    await comesToShow(visitor, `--mode=${mode}`);
  }
  assert.equal(visitor.page.workers().length, 0);
  assert.equal(await visitor.page.locator("#story").isVisible(), false, "a click on the bar is not one on the scene");
});

test("a page that is cross-origin isolated draws the same with threads", async (t) => {
  const visitor = await arrive(t, { headers: ISOLATION });
  await visitor.open("/site/?shadows");
  await comesToShow(visitor, "--shadows");
  assert.ok(visitor.requests.some((request) => request.endsWith("viewer_threads.wasm")));
  await visitor.drop([path.dirname(CRATE)]);
  await comesToShow(visitor, CRATE, "--shadows");
});

test("if the build with threads can't start, the other does", async (t) => {
  const visitor = await arrive(t, { headers: ISOLATION });
  await visitor.page.addInitScript(() => {
    Object.assign(WebAssembly, { Memory: function () { throw new RangeError("Out of memory"); } });
  });
  await visitor.open("/site/");
  await visitor.isTold("without threads");
  await comesToShow(visitor);
});

test("the first picture takes at most 4 MB, and a progress bar comes before it", async (t) => {
  const visitor = await arrive(t);
  const slow = { offline: false, latency: 0, downloadThroughput: 1e6, uploadThroughput: -1 };
  await visitor.devTools.send("Network.enable");
  await visitor.devTools.send("Network.emulateNetworkConditions", slow);
  await visitor.page.goto(`${visitor.origin}/site/`);
  const share = () => visitor.page.locator("progress").evaluate((/** @type {HTMLProgressElement} */ bar) => bar.value);
  await eventually(async () => (await share()) > 0.1, "progress");
  assert.ok((await share()) < 1 && (await visitor.page.locator("progress").isVisible()));
  await comesToShow(visitor);
  const fetched = visitor.requests.map((request) => request.split("/site/")[1] || "index.html");
  const sizes = fetched.map((name) => gzipSync(readFileSync(path.join(ROOT, "build/web/site", name))).length);
  assert.ok(sizes.reduce((a, b) => a + b) <= 4e6);
});

test("the address is a link to exactly this picture", async (t) => {
  const teacher = await arrive(t);
  await teacher.open("/site/");
  await teacher.page.mouse.click(...buttonAt("Samples"));
  await teacher.nextFrames();
  await teacher.page.mouse.click(buttonAt("Samples")[0], 90);
  await comesToShow(teacher, CRATE);
  await teacher.page.mouse.move(400, 250);
  await teacher.page.mouse.down();
  await teacher.page.mouse.move(470, 280, { steps: 3 });
  await teacher.page.mouse.up();
  await teacher.page.mouse.wheel(0, -100);
  await teacher.nextFrames();
  await teacher.page.keyboard.press("3");
  await teacher.page.keyboard.press("o");
  await eventually(() => query(teacher).has("edges"), "the address");

  const flags = query(teacher);
  assert.equal(flags.get("mode"), "gouraud");
  assert.equal(flags.get("model"), "crate.obj");
  flags.delete("model");
  await comesToShow(teacher, CRATE, ...asWords(flags));
  const student = await arrive(t);
  await student.open(`/site/?${query(teacher)}`);
  await comesToShow(student, CRATE, ...asWords(flags));
});

test("what comes from an address stays text, and a bad value gets a message", async (t) => {
  const visitor = await arrive(t);
  const markup = "<img src=x onerror=alert(1)>";
  await visitor.open(`/site/?mode=flat&fov=400&model=${encodeURIComponent(markup)}&clip=walk`);
  await visitor.isTold("--fov: '400' is not from");
  await visitor.isTold(`'${markup}' is not one of this site's models`);
  await visitor.isTold("walk");
  await comesToShow(visitor, "--mode=flat");
  assert.equal(await visitor.page.locator("img").count(), 0);
});

test("the picture fills the window after a resize, with the display's own pixels", async (t) => {
  const visitor = await arrive(t, { deviceScaleFactor: 2, viewport: { width: 500, height: 300 } });
  const view = ["--eye=0,3,9", "--target=0,0,0"];
  await visitor.open("/site/?eye=0,3,9&target=0,0,0");
  await comesToShow(visitor, ...view, "--size=1000x600");
  await visitor.page.setViewportSize({ width: 333, height: 411 });
  await comesToShow(visitor, ...view, "--size=666x822");
  assert.deepEqual(await visitor.page.locator("canvas").boundingBox(), { x: 0, y: 0, width: 333, height: 411 });
});

test("on a phone, a tap picks a mode, a finger orbits, and two fingers zoom", async (t) => {
  const phone = { viewport: { width: 360, height: 640 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
  const visitor = await arrive(t, phone);
  await visitor.open("/site/?eye=0,0,10&target=0,0,0");
  await visitor.page.touchscreen.tap(...buttonAt("Flat", 360));
  await comesToShow(visitor, "--eye=0,0,10", "--target=0,0,0", "--mode=flat", "--size=720x1280");
  /** @param {number[]} place */
  const eyeComesTo = (place) => eventually(() => {
    const eye = query(visitor).get("eye")?.split(",").map(Number) ?? [];
    return Math.hypot(...place.map((value, i) => value - eye[i])) < 0.05;
  }, `the eye to be at ${place}`);

  // Fingers that spread to twice as far halve the distance.
  await visitor.slide([[140, 300], [220, 300]], [[100, 300], [260, 300]]);
  await visitor.lift();
  await eyeComesTo([0, 0, 5]);
  // A drag as long as the window is high turns 200 degrees, so this is 90.
  await visitor.slide([[330, 300]], [[42, 300]]);
  await visitor.lift();
  await eyeComesTo([5, 0, 0]);
  assert.equal(await visitor.page.locator("#story").isVisible(), false);
});

test("a click tells a pixel's story in the page", async (t) => {
  const visitor = await arrive(t);
  await visitor.open("/site/");
  await comesToShow(visitor);
  await visitor.page.mouse.click(400, 250);
  await visitor.page.locator("#story").waitFor();
  // The order of the triangles depends on the version of meshoptimizer.
  const lines = (/** @type {string | null} */ story) => story?.trim().replace(/\d+\. Object/g, "").split("\n").sort();
  assert.deepEqual(lines(await visitor.page.locator("#story pre").textContent()), lines(command("--explain=400,250")));
});

test("F12 downloads the scene", async (t) => {
  const visitor = await arrive(t);
  await visitor.open("/site/?side-by-side");
  await eventually(async () => (await visitor.page.title()).includes("phong"), "the scene");
  const [download] = await Promise.all([visitor.page.waitForEvent("download"), visitor.page.keyboard.press("F12")]);
  await download.saveAs(path.join(scratch, download.suggestedFilename()));
  assert.match(command("--side-by-side", "--compare=scanlight.png", "--tolerance=0"), /^The same: 0 of/);
});

test("in another site's frame, a click gives the viewer the keys", async (t) => {
  const visitor = await arrive(t);
  writeFileSync(path.join(scratch, "index.html"), `<body style="margin: 0">
    <input autofocus style="position: fixed; top: 500px">
    <iframe src="${visitor.origin}/site/index.html?v=17" width="800" height="450" frameborder="0"></iframe>`);
  const host = await serve(scratch, 0, {});
  t.after(() => host.close());
  await visitor.page.goto(originOf(host));
  visitor.frame = visitor.page.frames()[1];
  await visitor.frame.locator("canvas").waitFor();
  await comesToShow(visitor);
  await visitor.page.mouse.click(...buttonAt("Gouraud"));
  await visitor.page.keyboard.press("2");
  await comesToShow(visitor, "--mode=flat");
  assert.doesNotMatch(visitor.log, /address/);
});
