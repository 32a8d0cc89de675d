import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { arrive, ROOT } from "./site.js";
import { eventually } from "./visitor.js";

/**
 * Until the first move, a dark banner lies along the bottom.
 * @param {import("./visitor.js").Visitor} visitor
 * @param {() => Promise<unknown>} move
 */
async function startsGame(visitor, move) {
  const brightness = async () => (await visitor.colorAt(0.5, 0.995)).r;
  await visitor.open("/site/game.html");
  const underBanner = await brightness();
  await move();
  await eventually(async () => (await brightness()) > 1.5 * underBanner, "the banner to go");
}

test("the game starts at a key", async (t) => {
  const visitor = await arrive(t);
  await startsGame(visitor, () => visitor.page.keyboard.down("d"));
});

test("the game starts at a finger's drag", async (t) => {
  const visitor = await arrive(t, { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });
  await startsGame(visitor, () => visitor.slide([[180, 300]], [[240, 300]]));
});

test("the game lowers its resolution on a slow machine, and still fills the window", async (t) => {
  const visitor = await arrive(t, { viewport: { width: 1280, height: 720 } });
  await visitor.open("/site/game.html");
  await visitor.devTools.send("Emulation.setCPUThrottlingRate", { rate: 8 });
  const canvas = visitor.page.locator("canvas");
  await eventually(async () => Number(await canvas.getAttribute("width")) < 900, "fewer pixels");
  assert.deepEqual(await canvas.boundingBox(), { x: 0, y: 0, width: 1280, height: 720 });
});

test("each lesson has a page, where a drag turns its pictures and a click explains one", async (t) => {
  const visitor = await arrive(t);
  await visitor.page.goto(`${visitor.origin}/site/lessons.html`);
  const links = await visitor.page.locator("ol a").evaluateAll((all) => all.map((link) => link.getAttribute("href")));
  assert.equal(links.length, readdirSync(path.join(ROOT, "demos/lessons")).filter((name) => /^\d/.test(name)).length);
  for (const link of links) {
    await visitor.open(`/site/${link}`);
    const before = await visitor.picture();
    const canvas = visitor.page.locator("canvas");
    await canvas.click({ position: { x: 90, y: 90 } });
    await visitor.page.locator("#story").waitFor();
    assert.match((await visitor.page.locator("#story pre").textContent()) ?? "", /^Pixel /);
    await canvas.dragTo(canvas, { sourcePosition: { x: 60, y: 90 }, targetPosition: { x: 120, y: 110 } });
    await eventually(async () => !(await visitor.picture()).rgb.equals(before.rgb), `${link} to turn`);
  }
});
