import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import type { Benchmark } from "../../metrics/evaluate.ts";

export const ASSOCIATION = [
  "MOT17-02-FRCNN",
  "MOT17-05-YOLOX",
  "MOT17-13-YOLOX",
  "MOT20-01-YOLOX",
  "PETS09-S2L1-FRCNN",
  "TUD-Stadtmitte-FRCNN",
];
export const PEDESTRIANS = ["MOT17-13", "PETS09-S2L1", "TUD-Stadtmitte"];

export const benchmarkOf = (folder: string): Benchmark =>
  (["MOT17", "MOT20"] as const).find((name) => basename(folder).startsWith(name)) ?? "MOT15";

export const videoOf = (folder: string): string =>
  join(folder, existsSync(join(folder, "vtest.avi")) ? "vtest.avi" : "video.mp4");
