import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createModelStore } from "../models/model-store.ts";
import { testHome } from "../models/testing/model-files.ts";
import { byCommand } from "./features/by-command.ts";
import { byWindow } from "./features/by-window.ts";
import { FEATURES, type Desk, type Timer } from "./features/features.ts";
import { footage, type Footage } from "./features/footage.ts";
import { timed } from "./timing.ts";

const INTERFACES: Record<string, (desk: Desk, footage: Footage, time: Timer) => Promise<void>> = {
  window: (...rest) => byWindow("electron", ...rest),
  browser: (...rest) => byWindow("browser", ...rest),
  command: byCommand,
};

function deskIn(folder: string, { video }: Footage): Desk {
  const desk = { folder, home: join(folder, "home"), video: join(folder, "clip.mp4") };
  symlinkSync(video, desk.video);
  // A link to each, so that the learned model does not land among the tests' models.
  mkdirSync(join(desk.home, "models"), { recursive: true });
  for (const name of readdirSync(testHome("models")))
    symlinkSync(testHome("models", name), join(desk.home, "models", name));
  return desk;
}

/** One job through each interface, at the usual size and ten times that. BENCH_PARTS picks interfaces. */
export default async function benchFeatures(): Promise<void> {
  for (const id of ["sam2", "resnet18"]) await createModelStore(testHome("models")).download(id);
  const columns: string[] = [];
  const rows = new Map(Object.keys(FEATURES).map((feature) => [feature, [] as string[]]));
  for (const passes of process.env.BENCH_SIZES?.split(",").map(Number) ?? [1, 10])
    for (const name of process.env.BENCH_PARTS?.split(",") ?? Object.keys(INTERFACES)) {
      const [clip, folder] = [await footage(passes), mkdtempSync(join(tmpdir(), "trackbench-bench-"))];
      columns.push(`${name}, ${passes}×`);
      await INTERFACES[name](deskIn(folder, clip), clip, async (feature, work) => {
        rows.get(feature).push(((await timed(work)) / 1000).toFixed(1));
        console.error(`${columns.at(-1)}: ${FEATURES[feature]}: ${rows.get(feature).at(-1)} s`);
      }).finally(() => rmSync(folder, { recursive: true }));
    }
  console.log(`| Seconds | ${columns.join(" | ")} |\n|---|${"--:|".repeat(columns.length)}`);
  for (const [feature, seconds] of rows) console.log(`| ${FEATURES[feature]} | ${seconds.join(" | ")} |`);
}
