import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { findElectron } from "../../build/electron-runtime.js";
import { testData } from "../../build/testing/paths.ts";
import { scratchHome } from "../../build/testing/scratch-home.ts";
import { Annotator } from "../../e2e/annotator.ts";
import type { App, HostName } from "../../e2e/harness/app.ts";
import { launch } from "../../e2e/harness/launch.ts";
import { hourVideo, longGroupVideo, video4k } from "../hour-video.ts";
import { CROWD, hourTracks } from "./hour-tracks.ts";
import { installProbes } from "./probes.ts";

export interface Case {
  title: string;
  video(): string | Promise<string>;
  tracks?(): string | Promise<string>;
  info: { width: number; height: number; frames: number; fps: number };
  /** Where stepping, playing and editing are measured. */
  frame: number;
}

const FULL_HD = { width: 1920, height: 1080, fps: 30 };

export const CASES = {
  usual: {
    title: "PETS09-S2L1",
    video: () => testData("data/mot/PETS09-S2L1/vtest.avi"),
    tracks: () => testData("data/metrics/PETS09-S2L1-OC-SORT/tracker.txt"),
    info: { width: 768, height: 576, frames: 795, fps: 10 },
    frame: 140,
  },
  hour: {
    title: "The hour, in its crowd",
    video: hourVideo,
    tracks: hourTracks,
    info: { ...FULL_HD, frames: 108_000 },
    frame: CROWD.first + 200,
  },
  groups: {
    title: "250-frame groups",
    video: longGroupVideo,
    info: { ...FULL_HD, frames: 9000 },
    frame: 3000,
  },
  "4k": {
    title: "4K",
    video: video4k,
    info: { width: 3840, height: 2160, frames: 3600, fps: 30 },
    frame: 1000,
  },
} satisfies Record<string, Case>;

export interface Bench {
  app: App;
  user: Annotator;
  folder: string;
  path: string;
}

/** Starts the app on its start screen, in a window that fills a 1080p screen, and removes all that it wrote afterwards. */
export async function withWindow<T>({ video, info }: Case, work: (bench: Bench) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), "trackbench-bench-"));
  const source = await video();
  const path = join(folder, basename(source));
  symlinkSync(source, path);
  const host = (process.env.BENCH_HOST ?? (findElectron() ? "electron" : "browser")) as HostName;
  const app = await launch({ host, home: scratchHome(folder), size: { width: 1920, height: 1000 } });
  try {
    const user = new Annotator(app, info);
    await user.button("Open a file…").waitFor();
    await installProbes(app.page);
    return await work({ app, user, folder, path });
  } finally {
    await app.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
