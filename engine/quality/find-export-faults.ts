import { setImmediate } from "node:timers/promises";
import type { ProjectState } from "../../shared/project/record-set.ts";
import type { Track, Video } from "../../shared/project/records.ts";
import { exportFaults, type ExportFault } from "../../shared/quality/export-faults.ts";

/** Records never change, so after an edit only its own tracks are read again. */
const known = new WeakMap<Track, ExportFault[]>();

/** In frame order. Edits and pictures are served between tracks. */
export async function findExportFaults(project: ProjectState, video: Video): Promise<ExportFault[]> {
  const tracks = project.ofVideo("track", video.key);
  for (const track of tracks) {
    if (known.has(track)) continue;
    known.set(track, exportFaults(track, video, project.read));
    await setImmediate();
  }
  return tracks.flatMap((track) => known.get(track)!).sort((a, b) => a.frame - b.frame);
}
