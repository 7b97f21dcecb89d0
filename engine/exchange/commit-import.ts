import type { Report } from "../../shared/calls/call-group.ts";
import type { Argument } from "../../shared/contract.ts";
import { count } from "../../shared/edits/wording.ts";
import type { Video } from "../../shared/project/records.ts";
import type { OpenProject } from "../project/open-project.ts";
import { storedPath } from "../project/video-files.ts";
import type { Plan } from "./plan-import.ts";

/** Saves what was read, with any videos that it brings, as one undo step. */
export function commitImport(
  { session }: OpenProject,
  plan: Plan,
  request: Argument<"importFile">,
): Promise<Report> {
  const { existing, range, tracked = request.format === "mot-results" } = request;
  const added = new Map<Video, Video>();
  for (const video of plan.targets.added) {
    const path = video.path === null ? null : storedPath(session.file.path, video.path);
    added.set(video, { ...video, key: session.file.newKey(), path });
  }
  const videos = new Set([...plan.steps.map(({ video }) => added.get(video) ?? video), ...added.values()]);
  const [first] = videos;

  return session.commitJob({ video: first?.key ?? null, frame: null, long: true }, (draft) => {
    for (const video of added.values()) draft.put("video", video);
    const notes = [...plan.notes];
    const filled = new Set<Video>();
    let [tracks, boxes] = [0, 0];
    for (const { part, video } of plan.steps) {
      const placed = part.addTo(draft, {
        video: (added.get(video) ?? video).key,
        // A second file for one video must not replace the first.
        existing: existing === "replace" && filled.has(video) ? "renumber" : existing,
        range,
        labelsBefore: session.file.all("label"),
        source: tracked ? "tracked" : "imported",
      });
      filled.add(video);
      tracks += placed.tracks;
      boxes += placed.boxes;
      notes.push(...placed.notes.map((note) => (videos.size > 1 ? `${video.name}: ${note}` : note)));
    }
    const place = videos.size === 1 ? first!.name : count(videos.size, "video");
    return {
      title: `Imported ${count(tracks, "track")} with ${count(boxes, "box", "boxes")} into ${place}`,
      notes,
    };
  });
}
