import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { arrive, buttonAt, comesToShow, CRATE, scratch } from "./site.js";

/** As models are downloaded: the texture is in a folder of its own, and no name is ASCII. */
const folder = path.join(scratch, "Kiste für mich");
const files = ["木箱.obj", "crate.mtl", "textures/crate.png"].map((name) => path.join(folder, name));
mkdirSync(path.join(folder, "textures"), { recursive: true });
cpSync(CRATE, files[0]);
writeFileSync(files[1], readFileSync(CRATE.replace(/obj$/, "mtl"), "utf8").replace("crate.png", "textures/crate.png"));
cpSync(CRATE.replace(/obj$/, "png"), files[2]);
const zip = path.join(scratch, "crate.zip");
execFileSync("cmake", ["-E", "tar", "cf", zip, "--format=zip", "."], { cwd: folder });

/**
 * @param {string} name
 * @param {string | Buffer} contents
 */
function written(name, contents) {
  writeFileSync(path.join(scratch, name), contents);
  return path.join(scratch, name);
}

/** @param {import("./visitor.js").Visitor} visitor */
async function backToBuiltInScene(visitor) {
  await visitor.page.mouse.click(...buttonAt("Samples"));
  await visitor.nextFrames();
  await visitor.page.mouse.click(buttonAt("Samples")[0], 55);
  await comesToShow(visitor);
}

test("a textured OBJ opens when it is dropped as files, as a folder or as a zip", async (t) => {
  const visitor = await arrive(t);
  await visitor.open("/site/");
  for (const dropped of [files, [folder], [zip]]) {
    await backToBuiltInScene(visitor);
    await visitor.drop(dropped);
    await comesToShow(visitor, CRATE);
    assert.match(await visitor.page.title(), /^木箱\.obj/);
  }
  // The crease keys make the model again from its files.
  for (let i = 0; i < 3; ++i) await visitor.page.keyboard.press("]", { delay: 100 });
  await comesToShow(visitor, CRATE, "--crease=105");
});

test("the bar's buttons open files and folders", async (t) => {
  const visitor = await arrive(t);
  await visitor.open("/site/");
  // Safari asks more than Chromium does: that the dialog is opened during the user's own click.
  await visitor.page.evaluate(() => {
    const click = HTMLInputElement.prototype.click;
    HTMLInputElement.prototype.click = function () {
      if (window.event?.isTrusted) click.call(this);
    };
  });
  for (const [button, chosen] of /** @type {const} */ ([["Open", files], ["Open a folder", folder]])) {
    await backToBuiltInScene(visitor);
    const [dialog] = await Promise.all([
      visitor.page.waitForEvent("filechooser"),
      visitor.page.mouse.click(...buttonAt(button)),
    ]);
    await dialog.setFiles(chosen);
    await comesToShow(visitor, CRATE);
  }
});

test("glTF, FBX, Collada, STL, PLY and 3MF look as they do in the command", async (t) => {
  const visitor = await arrive(t);
  await visitor.open("/site/");
  cpSync(files[2], path.join(scratch, "crate.png"));
  for (const [name, format] of Object.entries({ glb: "glb2", stl: "stlb", fbx: "fbxa", ply: "ply", dae: "collada", "3mf": "3mf" })) {
    const model = path.join(scratch, `crate.${name}`);
    execFileSync("assimp", ["export", CRATE, model, `-f${format}`, "--triangulate"]);
    await visitor.drop([model, path.join(scratch, "crate.png")]);
    await visitor.page.waitForFunction((title) => document.title.startsWith(title), `crate.${name}`);
    await comesToShow(visitor, model);
  }
});

test("a damaged file gives a message, and the current model goes on working", async (t) => {
  const visitor = await arrive(t);
  await visitor.open("/site/?model=crate.obj");
  await comesToShow(visitor, CRATE);
  const deep = 200000;
  const endless = "HIERARCHY\nROOT a\n{\nOFFSET 0 0 0\n}\nMOTION\nFrames: 4000000000\nFrame Time: 1\n";
  const cases = [
    [written("short.obj", "v 0 0 0\nf 1 2 3\n"), "can't load short.obj: "],
    [written("notes.zip", "not a zip"), "can't load notes.zip: it is not a zip"],
    [written("deep.x", `xof 0303txt 0032\n${"Frame a {\n".repeat(deep)}`), "can't load deep.x: its reader crashed"],
    [written("endless.bvh", endless), "can't load endless.bvh: reading it did not finish in time"],
  ];
  for (const [i, [file, message]] of cases.entries()) {
    await visitor.drop([file]);
    // The page answers while the reader is still at it.
    await visitor.page.keyboard.press(`${i + 1}`);
    await visitor.isTold(message);
    await comesToShow(visitor, CRATE, `--mode=${["wireframe", "flat", "gouraud", "phong"][i]}`);
  }
  await visitor.drop([files[0]]);
  await visitor.isTold("'crate.mtl' is missing");
});
