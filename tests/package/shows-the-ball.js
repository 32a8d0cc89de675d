// Usage: node shows-the-ball.js FOLDER
// The getting-started game's web package, with threads and without.

import { test } from "node:test";

import { ISOLATION } from "../../tools/serve.js";
import { eventually, launchChromium, Visitor } from "../browser/visitor.js";

for (const [name, headers] of Object.entries({ plain: {}, isolated: ISOLATION })) {
  test(`the game shows its ball, and answers a key, from a host that is ${name}`, async (t) => {
    const browser = await launchChromium();
    const visitor = await Visitor.arrive(t, browser, process.argv[2], { headers });
    t.after(() => browser.close());
    await visitor.open("/");
    await eventually(async () => {
      const { r, g } = await visitor.colorAt(0.5, 0.5);
      return r > 100 && r > 2 * g;
    }, "the ball");
    await visitor.page.keyboard.press("Escape");
    await visitor.page.getByText("The program has ended.").waitFor();
  });
}
