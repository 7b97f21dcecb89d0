import { join } from "node:path";
import { createEngine } from "../../engine/engine.ts";
import { runWorker } from "../../engine/workers/run-worker.ts";
import { inProcessHost } from "../../engine/testing/in-process-host.ts";
import type { Edit } from "../../shared/edits/edit.ts";
import { MemoryProject, VIDEO } from "../../shared/edits/testing/memory-project.ts";
import { chunkFromBytes } from "../../shared/project/chunk.ts";
import type { Change } from "../../shared/project/records.ts";
import type { Sequence } from "./sequences.ts";

/** Far above the engine's keys, for edits that are only tried. */
const TRIAL_KEYS = 1e9;

export const startEngine = () =>
  createEngine({
    startWorker: (name) => inProcessHost((channel) => void runWorker(name, channel, false)).startWorker(),
  });

/** The product's engine on a sequence, and a copy of its project that is kept by events, as the window's is. */
export async function openWorkbench({ folder, video: path, detections }: Sequence, imported?: string) {
  const engine = startEngine();
  const { calls } = engine;
  const project = new MemoryProject();
  project.apply([{ kind: "video", key: VIDEO, before: project.video, after: null }]);
  let lastKey = TRIAL_KEYS;
  project.newKey = () => ++lastKey;
  const heard: Change[] = [];
  engine.subscribe(
    (event) => event.type === "changed" && event.changes.forEach((change) => heard.push(change)),
  );

  async function catchUp(): Promise<void> {
    const changes = heard.splice(0);
    const keys = changes
      .flatMap((change) => (change.kind === "track" ? (change.after?.chunks ?? []) : []))
      .map(({ key }) => key)
      .filter((key) => !project.read(key));
    const chunks = await calls.readChunks({ keys });
    project.commit({
      changes,
      chunks: new Map(keys.map((key, index) => [key, chunkFromBytes(chunks[index]!)])),
    });
  }

  await calls.openProject({ path: null, create: true });
  const { key: video } = await calls.addVideo({ path: path ?? join(folder, "seqinfo.ini") });
  if (imported) await calls.importFile({ path: imported, video });
  else await calls.autoTrack({ video, detections: detections! });
  await catchUp();
  return {
    project,
    doubts: async (limit: number) => (await calls.doubts({ video, limit, wait: true })).doubts,
    edit: (edit: Edit) => calls.edit(edit).then(catchUp),
    close: engine.close,
  };
}
