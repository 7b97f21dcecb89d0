import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { formatSeqinfo } from "../../shared/formats/mot/seqinfo.ts";
import { RecordSet } from "../../shared/project/record-set.ts";
import { extentOf } from "../../shared/project/track-facts.ts";
import { CROWD, hourTracks } from "../window/hour-tracks.ts";
import { printHead, printRow } from "./table.ts";
import { startEngine } from "./workbench.ts";

/** How long the queue takes on an hour with 5,000 tracks, and how long it holds up the engine's other calls. */
export async function benchSpeed(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "trackbench-bench-"));
  const engine = startEngine();
  try {
    const { calls } = engine;
    const seqinfo = join(folder, "seqinfo.ini");
    writeFileSync(
      seqinfo,
      formatSeqinfo({ name: "hour", fps: 30, frames: 108_000, width: 1920, height: 1080 }),
    );
    await calls.openProject({ path: join(folder, "hour.trackbench"), create: true });
    const { key: video } = await calls.addVideo({ path: seqinfo });
    await calls.importFile({ path: await hourTracks(), video });
    const records = new RecordSet();
    records.apply((await calls.currentProject())!.records);

    async function time(title: string, wait = true): Promise<void> {
      const delays = monitorEventLoopDelay({ resolution: 1 });
      const start = performance.now();
      delays.enable();
      await calls.doubts({ video, wait });
      delays.disable();
      const waits = [delays.percentile(99), delays.max].map(
        (nanoseconds) => `${(nanoseconds / 1e6).toFixed(0)} ms`,
      );
      printRow(title, `${((performance.now() - start) / 1000).toFixed(2)} s`, ...waits);
    }
    async function splitAt(frame: number): Promise<void> {
      const track = records.all("track").find((own) => Math.abs(extentOf(own).first - frame) < 100)!;
      await calls.edit({ type: "split", track: track.key, frame: extentOf(track).first + 200 });
    }

    printHead(
      "An hour, 5,000 tracks and 2 million boxes",
      "Queue",
      "Time",
      "Other calls wait (99%)",
      "At worst",
    );
    await time("The first doubts", false);
    await time("The rest");
    await time("With nothing changed");
    await splitAt(20_000);
    await time("After a split, 16 boxes a frame");
    await splitAt(CROWD.first);
    await time("After a split, 250 boxes a frame");
  } finally {
    await engine.close();
    rmSync(folder, { recursive: true });
  }
}
