import { resolve } from "node:path";
import type { VideoSummary } from "../../shared/calls/project.ts";
import type { EngineEvent } from "../../shared/contract.ts";
import { countBoxes } from "../../shared/quality/tally.ts";
import { isProject } from "./project-place.ts";
import { Session } from "./session.ts";
import { ProjectFile } from "../store/project-file.ts";
import { storedPath, VideoFiles } from "./video-files.ts";
import type { Decoder } from "../video/decoder.ts";
import { writeWhole } from "../write-whole.ts";

export interface OpenProject {
  session: Session;
  files: VideoFiles;
}

export function openProject(
  path: string | null,
  create: boolean,
  decoder: Decoder,
  emit: (event: EngineEvent) => void,
): OpenProject {
  const session = new Session(ProjectFile.open(path === null ? null : resolve(path), create), emit);
  return { session, files: new VideoFiles(session, decoder) };
}

export async function describe(path: string, decoder: Decoder): Promise<VideoSummary[]> {
  if (!isProject(path)) {
    const { name, info, warning } = await decoder.probe(resolve(path), { exact: true, cacheIndex: false });
    const { width, height, frames, fps } = info;
    return [{ name, width, height, frames, fps, tracks: 0, boxes: 0, warning }];
  }
  const file = ProjectFile.open(path, false);
  file.close();
  return file.all("video").map(({ key, name, width, height, frames, fps, warning }) => {
    const tracks = file.ofVideo("track", key);
    return { name, width, height, frames, fps, tracks: tracks.length, boxes: countBoxes(tracks), warning };
  });
}

/** Writes the whole project, undo history included, to another place from which it still finds its videos. */
export function saveCopy({ session, files }: OpenProject, path: string, force: boolean): Promise<void> {
  return writeWhole(path, force, (draft) => {
    session.file.copyTo(draft);
    const copy = ProjectFile.open(draft, false);
    try {
      const moved = copy.all("video").filter((video) => video.path !== null);
      copy.writeOutsideHistory(
        moved.map((before) => ({
          kind: "video",
          key: before.key,
          before,
          after: { ...before, path: storedPath(resolve(path), files.pathOf(before)) },
        })),
      );
    } finally {
      copy.close();
    }
    return Promise.resolve();
  });
}
