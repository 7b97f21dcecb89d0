import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { readMotFile } from "../engine/annotation-files/read-mot-file.ts";
import { createModelStore } from "../models/model-store.ts";
import { testHome } from "../models/testing/model-files.ts";
import { evaluate } from "../shared/metrics/evaluate.ts";
import { Annotator } from "./annotator.ts";
import { expect, testData, testWithData } from "./harness/test.ts";

const FISH = testData("data/mot/zebrafish-larvae-01");
export const LONG = 600_000;

/** The workbench on the zebrafish, with models of its own, since the test makes some. */
export const fishTest = testWithData.extend<{ job: Awaited<ReturnType<typeof fishJob>> }>({
  job: async ({ launch, folder }, use) => {
    const [path, home] = [join(folder, "fish.mp4"), join(folder, "own-home")];
    symlinkSync(join(FISH, "video.mp4"), path);
    await createModelStore(testHome("models")).download("resnet18");
    mkdirSync(join(home, "models"), { recursive: true });
    symlinkSync(testHome("models/resnet18.safetensors"), join(home, "models/resnet18.safetensors"));
    const user = new Annotator(await launch({ path, home }), { width: 776, height: 720, frames: 168 });
    await user.seesFrame(1);
    await user.press("Shift+A");
    await use(await fishJob(user, folder, home));
  },
});

async function fishJob(user: Annotator, folder: string, home: string) {
  const { rows: truth } = await readMotFile(join(FISH, "gt.txt"));
  let exports = 0;
  const exported = async () =>
    (await readMotFile(join(await user.export(join(folder, `export-${++exports}`), "fish"), "gt/gt.txt")))
      .rows;
  return {
    user,
    truth,
    exported,
    modelFile: join(home, "models/fish.onnx"),
    suggested: user.page.getByRole("group", { name: "Suggested frames" }).getByRole("button"),
    scores: async () => evaluate(truth, await exported(), "MOT15"),

    /** Draws every fish as a new object, and marks the frame complete, which leads to the next. */
    async label(frame: number) {
      await user.seesFrame(frame);
      for (const box of truth.filter((row) => row.frame === frame)) await user.draw(box);
      await user.press("Shift+C");
      await expect(user.button(`Frame ${frame}, complete`)).toBeVisible();
    },
  };
}
