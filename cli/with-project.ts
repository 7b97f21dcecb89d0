import { existsSync, rmSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { WorkerName } from "../engine/workers/host.ts";
import { withFolder } from "../engine/write-whole.ts";
import type { EngineCalls } from "../shared/contract.ts";
import type { Key } from "../shared/project/records.ts";
import { withEngine, type Work } from "./with-engine.ts";

/** The open project's videos, each with whether it has a track. */
async function videosIn(engine: EngineCalls): Promise<Map<Key, boolean>> {
  const records = (await engine.currentProject())?.records ?? [];
  const used = new Set(records.map((record) => record.kind === "track" && record.after?.video));
  return new Map(records.filter(({ kind }) => kind === "video").map(({ key }) => [key, used.has(key)]));
}

/**
 * Runs `work` in a project, which is made if need be, or without a path in one that is held in memory.
 * If the work fails, a project or video that it added and that has no track is taken away again.
 */
export function withProject<T>(
  project: string | undefined,
  work: Work<T>,
  expectedWorkers?: WorkerName[],
): Promise<T> {
  const path = project === undefined ? null : resolve(project);
  const run = () =>
    withEngine(async (engine, interrupted) => {
      const isNew = path !== null && !existsSync(path);
      await engine.openProject({ path, create: true });
      const before = await videosIn(engine);
      try {
        return await work(engine, interrupted);
      } catch (error) {
        // On a full disk this can fail too, and the first failure is the one to tell of.
        if (path !== null) await removeUnused(engine, before, isNew ? path : null).catch(() => undefined);
        throw error;
      }
    }, expectedWorkers);
  return path === null ? run() : withFolder(dirname(path), run);
}

async function removeUnused(engine: EngineCalls, before: Map<Key, boolean>, newProject: string | null) {
  const videos = await videosIn(engine);
  const unused = [...videos.keys()].filter((key) => !videos.get(key) && !before.has(key));
  if (newProject !== null && unused.length === videos.size) {
    await engine.closeProject();
    return rmSync(newProject);
  }
  for (const key of unused) await engine.forgetVideo({ video: key });
}
