import { existsSync, readFileSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { inRepository } from "../../build/repository.js";
import { testData } from "../../build/testing/paths.ts";
import { writeWhole } from "../../engine/write-whole.ts";
import { ffmpeg } from "../hour-video.ts";

const SOURCE = testData("data/mot/TUD-Stadtmitte");
const FRAMES = 179;
/** Someone who is in every frame. */
const FOLLOWED_ID = 7;
const FOLLOWED_FRAMES = 25;

export type Footage = Awaited<ReturnType<typeof footage>>;

/** TUD-Stadtmitte, played forward and back so many times, with its ground truth. The files are made once. */
export async function footage(passes: number) {
  const folder = inRepository(`.cache/bench/passes-${passes}`);
  const lines = readFileSync(join(SOURCE, "gt.txt"), "utf8").trim().split("\n");
  const rows = Array.from({ length: passes }, (_, pass) =>
    lines.map((line) => {
      const [frame, id, ...box] = line.split(",").map(Number);
      const step = pass % 2 === 0 ? frame : FRAMES + 1 - frame;
      return { frame: pass * FRAMES + step, id: id + 100 * pass, box: box.slice(0, 4) };
    }),
  ).flat();
  const frames = passes * FRAMES;
  if (!existsSync(folder))
    await writeWhole(folder, true, async (draft) => {
      await mkdir(draft, { recursive: true });
      const thereAndBack = `split[a][b];[b]reverse[r];[a][r]concat,loop=-1:${2 * FRAMES},setpts=N/25/TB`;
      await ffmpeg(
        ...["-i", join(SOURCE, "video.mp4"), "-filter_complex", thereAndBack, "-frames:v", `${frames}`],
        ...["-r", "25", "-preset", "veryfast", "-g", "50", join(draft, "clip.mp4")],
      );
      const text = rows.map(({ frame, id, box }) => `${[frame, id, ...box].join()},1,-1,-1,-1\n`);
      await writeFile(join(draft, "gt.txt"), text.join(""));
    });
  const from = frames - passes * FOLLOWED_FRAMES;
  const [x, y, width, height] = rows.find(({ frame, id }) => frame === from && id % 100 === FOLLOWED_ID).box;
  return {
    video: join(folder, "clip.mp4"),
    truth: join(folder, "gt.txt"),
    info: { width: 640, height: 480, frames },
    followed: { frame: from, box: { x, y, width, height } },
    learnedFrames: [0.1, 0.3, 0.5, 0.7, 0.9].map((share) => Math.round(share * frames)),
  };
}
