import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { formatMotRow } from "../../shared/formats/mot/mot-writer.ts";
import type { Row } from "../../shared/formats/row.ts";
import { formatSeqinfo } from "../../shared/formats/mot/seqinfo.ts";
import { writeVideo, type Encoding } from "../video/writing/write-video.ts";
import { Scene } from "./scene.ts";

const SAMPLE = { name: "sample", width: 960, height: 540, fps: 30, frames: 300 };

const ENCODING: Encoding = {
  codec: "libx264",
  output: "yuv420p",
  fps: SAMPLE.fps,
  options: {
    preset: "superfast",
    qp: 19,
    g: 60,
    // The number of threads shapes the file, which has to come out the same each time.
    threads: 2,
    // x264 aligns any block over 1.75 MiB to 2 MiB, at which Electron's allocator ends the process.
    // With a fixed quantiser and none of these, its blocks for a picture of this size stay smaller.
    "x264-params": "subme=0:bframes=0:scenecut=0:weightp=0",
  },
};

/** Writes a clip of koi in a pond, with its exact ground truth and a seqinfo.ini. */
export async function writeSample(folder: string): Promise<{ video: string; groundTruth: string }> {
  const [video, groundTruth] = [join(folder, "sample.mp4"), join(folder, "gt.txt")];
  await mkdir(folder, { recursive: true });
  const scene = new Scene({ width: SAMPLE.width, height: SAMPLE.height }, SAMPLE.fps);
  const rows: Row[] = [];

  function* pictures() {
    for (let frame = 1; frame <= SAMPLE.frames; frame++) {
      const { picture, sightings } = scene.nextFrame();
      for (const [at, sighting] of sightings.entries()) {
        const visibility = Number(sighting.visibility.toFixed(3));
        rows.push({
          ...sighting,
          visibility,
          frame,
          id: at + 1,
          score: null,
          label: null,
          motClass: 1,
          ignore: false,
        });
      }
      yield picture;
    }
  }

  await writeVideo(video, pictures(), ENCODING);
  await writeFile(groundTruth, rows.map((row) => formatMotRow(row, "mot")).join(""));
  await writeFile(join(folder, "seqinfo.ini"), formatSeqinfo(SAMPLE));
  return { video, groundTruth };
}
