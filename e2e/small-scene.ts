import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Annotator, readGroundTruth } from "./annotator.ts";
import type { App } from "./harness/app.ts";
import { testData, testWithData } from "./harness/test.ts";

export const CLIP = { width: 320, height: 240, frames: 90 };

/** Track 1 is at the left throughout; 2 at the right until frame 40, where 3 takes over at 50; 4 is inside 1 for a moment. */
const TRACKS = [
  { id: 1, first: 1, last: 90, box: "21,81,80,120", score: 0.9 },
  { id: 2, first: 1, last: 40, box: "201,81,60,100", score: 0.9 },
  { id: 3, first: 50, last: 90, box: "221,81,60,100", score: 0.8 },
  { id: 4, first: 1, last: 5, box: "41,101,30,30", score: 0.3 },
];
export const START = ["1:1-90", "2:1-40", "3:50-90", "4:1-5"];

interface Scene {
  app: App;
  user: Annotator;
  path: string;
  /** Exports, and returns a track's row in a frame. */
  exported(): Promise<(id: number, frame: number) => ReturnType<typeof readGroundTruth>[number] | undefined>;
}

/** The workbench, open on a short clip with a tracker's four tracks. */
export const sceneTest = testWithData.extend<{ scene: Scene }>({
  scene: async ({ launch, folder }, use) => {
    const path = join(folder, "clip.mp4");
    copyFileSync(testData("video-traps/b-frames.mp4"), path);
    const rows = TRACKS.flatMap(({ id, first, last, box, score }) =>
      Array.from(
        { length: last - first + 1 },
        (_, step) => `${first + step},${id},${box},${score},-1,-1,-1\n`,
      ),
    );
    writeFileSync(join(folder, "tracks.txt"), rows.join(""));
    const app = await launch({ path });
    const user = new Annotator(app, CLIP);
    await user.seesFrame(1);
    await user.importTracks(join(folder, "tracks.txt"), "A tracker's output");
    let exports = 0;
    async function exported() {
      const all = readGroundTruth(await user.export(join(folder, `export-${++exports}`), "clip"));
      return (id: number, frame: number) => all.find((row) => row.id === id && row.frame === frame);
    }
    await use({ app, user, path, exported });
  },
});
