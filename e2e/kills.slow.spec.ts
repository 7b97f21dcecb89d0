import { setTimeout as sleep } from "node:timers/promises";
import { Annotator } from "./annotator.ts";
import { expect } from "./harness/test.ts";
import { CLIP, sceneTest as test } from "./small-scene.ts";

test.skip(({ host }) => host !== "electron", "cli/crashes.slow.test.ts kills the server");

test("the desktop app, killed while boxes are drawn, has every track that it listed", async ({
  scene,
  launch,
}) => {
  let { app, user } = scene;
  let listed = 0;
  const note = async () => (listed = await user.tracks.count());
  for (let round = 0; round < 6; round++) {
    // Drawing ends when the window does.
    const drawing = (async () => {
      for (;;) await user.draw({ x: 120, y: 20, width: 40, height: 40 }).then(note);
    })().catch(() => undefined);
    await sleep(300 + 700 * Math.random());
    await app.kill();
    await drawing;

    app = await launch({ path: scene.path });
    user = new Annotator(app, CLIP);
    await user.seesFrame(1);
    await expect.poll(() => user.tracks.count()).toBeGreaterThanOrEqual(listed);
    // The list draws only the rows in view, so it is kept short.
    for (let count = await note(); count > 4; count = await note()) {
      await user.press("Control+z");
      await expect(user.tracks).toHaveCount(count - 1);
    }
  }
});
