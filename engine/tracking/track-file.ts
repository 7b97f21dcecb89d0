import { basename } from "node:path";
import { framesFromRows } from "../../shared/linking/detections-file.ts";
import { link } from "../../shared/linking/link.ts";
import { noEmbeddings } from "../../shared/linking/linker.ts";
import { readMotFile } from "../annotation-files/read-mot-file.ts";
import type { EngineCalls, FileRequest, TrackingResult } from "./protocol.ts";

export async function trackFile(request: FileRequest, engine: EngineCalls): Promise<TrackingResult> {
  const { video, detections, label, info, range } = request;
  if (request.linker === "online") throw noEmbeddings("a detections file");
  engine.onProgress({ stage: "Linking", done: 0, total: 0, unit: "frames" });
  const name = video === null ? "the sequence" : basename(video);
  const { rows, notes } = await readMotFile(detections, {
    expect: "detections",
    video: { name, frames: info.frames },
  });
  notes.forEach((note) => engine.onNote(note));
  return { tracks: link(framesFromRows(rows, label), info, range, request.constraints), covered: range };
}
