import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { formatSeqinfo } from "../../shared/formats/mot/seqinfo.ts";
import { chunkFromBytes } from "../../shared/project/chunk.ts";
import { RecordSet } from "../../shared/project/record-set.ts";
import { createEngine } from "../engine.ts";

/** An engine with no workers, and a copy of its records that is kept as the window keeps its own: by events. */
export function testEngine() {
  const engine = createEngine({
    startWorker() {
      throw new Error("This test needs no worker.");
    },
  });
  const window = { records: new RecordSet() };
  engine.subscribe((event) => {
    if (event.type === "project") (window.records = new RecordSet()).apply(event.project?.records ?? []);
    if (event.type === "changed") window.records.apply(event.changes);
  });
  onTestFinished(() => engine.close());
  return {
    ...engine.calls,
    window,
    close: engine.close,
    async loadChunks() {
      const keys = window.records.all("track").flatMap(({ chunks }) => chunks.map(({ key }) => key));
      const chunks = (await engine.calls.readChunks({ keys })).map((bytes) => chunkFromBytes(bytes!));
      const byKey = new Map(keys.map((key, index) => [key, chunks[index]]));
      return (key: number) => byKey.get(key)!;
    },
  };
}

/** Opens a new project in the folder, with one sequence that has no pictures. */
export async function projectWithSequence(folder: string, frames: number) {
  const engine = testEngine();
  const path = join(folder, "test.trackbench");
  writeFileSync(
    join(folder, "seqinfo.ini"),
    formatSeqinfo({ name: "lobby", fps: 10, frames, width: 640, height: 480 }),
  );
  await engine.openProject({ path, create: true });
  const { key: video } = await engine.addVideo({ path: join(folder, "seqinfo.ini") });
  return { engine, path, video };
}
