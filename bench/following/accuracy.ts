import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { dist } from "../../build/repository.js";
import { readOtbFile } from "../../engine/annotation-files/evaluate-single.ts";
import { otbLine } from "../../shared/formats/otb/otb-lines.ts";
import { mean } from "../../shared/linking/statistics.ts";
import { scoreSingleObject } from "../../shared/metrics/single-object.ts";
import type { Preset } from "../../shared/model-info.ts";
import { timed } from "../timing.ts";
import { CLIPS, DEVICE, readClip } from "./clips.ts";

/** Success AUC and speed of whole commands, start-up and decoding included. */
export async function benchAccuracy(preset: Preset): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), "trackbench-bench-"));
  const out = join(scratch, "boxes.txt");
  const common = ["--preset", preset, "--device", DEVICE, "--out", out, "--force"];
  const follow = (...words: string[]) =>
    execFileSync(process.execPath, [join(dist, "cli/main.js"), "follow", ...words, ...common], {
      stdio: "pipe",
    });
  const scores: number[] = [];
  let [frames, seconds] = [0, 0];
  console.log("| Clip | Success AUC | Frames a second |\n|---|--:|--:|");
  try {
    for (const name of CLIPS) {
      const { video, truth } = await readClip(name);
      const box = `--box=${otbLine(truth[0]).trim()}`;
      // The first run on a computer builds the networks.
      if (frames === 0) follow(video, box, "--frame", "2", "--direction", "backward");
      const took = (await timed(() => follow(video, box))) / 1000;
      scores.push(100 * scoreSingleObject(truth, await readOtbFile(out)).AUC);
      [frames, seconds] = [frames + truth.length, seconds + took];
      console.log(`| ${name} | ${scores.at(-1)!.toFixed(1)} | ${(truth.length / took).toFixed(1)} |`);
    }
  } finally {
    rmSync(scratch, { recursive: true });
  }
  console.log(`| All | ${mean(scores).toFixed(1)} | ${(frames / seconds).toFixed(1)} |`);
}
