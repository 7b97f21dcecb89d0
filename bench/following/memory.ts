import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeVideo } from "../../engine/video/writing/write-video.ts";
import { crop } from "../../models/crop.ts";
import { deadLeaves } from "../../models/graph/dead-leaves.ts";
import { withFollower } from "./clips.ts";

const FRAMES = 10_000;
const SIZE = { width: 320, height: 240 };
const DISC = { x: 140, y: 100, width: 40, height: 40 };

/** A camera that sways over a still scene with a white disc in its middle. */
function* pictures() {
  const scene = deadLeaves(SIZE, 1);
  for (let y = 0; y < DISC.height; y++)
    for (let x = 0; x < DISC.width; x++)
      if (Math.hypot(2 * x - DISC.width, 2 * y - DISC.height) < DISC.width)
        scene.data.set([255, 255, 255], 4 * ((DISC.y + y) * SIZE.width + DISC.x + x));
  const sway = Array.from({ length: 50 }, (_, step) => ({
    ...SIZE,
    x: 30 * Math.sin((step * Math.PI) / 25),
    y: 0,
  }));
  const views = sway.map((window) => crop(scene, window, SIZE, { fill: [0, 0, 0], sampling: "bilinear" }));
  for (let frame = 0; frame < FRAMES; frame++) yield views[frame % views.length]!;
}

/** Resident memory of engine and follower together, backward through a long video, with results shown as they come. */
export async function benchMemory(): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), "trackbench-bench-"));
  const video = join(scratch, "long.mp4");
  const megabytes: string[] = [];
  try {
    await writeVideo(video, pictures(), {
      codec: "libx264",
      output: "yuv420p",
      fps: 25,
      options: { preset: "ultrafast" },
    });
    const task = { object: 1, start: { ...DISC, frame: FRAMES - 49 }, last: 1, memories: [] };
    const [result] = await withFollower(video, (follow) =>
      follow([task], {
        onResults() {},
        onProgress: ({ done }) =>
          done % 1000 === 900 && megabytes.push((process.memoryUsage.rss() / 1e6).toFixed(0)),
      }),
    );
    console.log(`${result!.boxes.length} boxes. Megabytes, every 1,000 frames: ${megabytes.join(", ")}`);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
