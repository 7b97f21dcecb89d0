import { framesFromRows } from "../../shared/linking/detections-file.ts";
import { link } from "../../shared/linking/link.ts";
import { readMotFile } from "../annotation-files/read-mot-file.ts";
import type { FileRequest, TrackingResult } from "./protocol.ts";

export async function trackFile({ video, detections, label, info, range }: FileRequest): Promise<TrackingResult> {
  const { rows } = await readMotFile(detections, { expect: "detections", video: { name: video ?? "the sequence", frames: info.frames } });
  const covered = { first: range.first, last: Math.min(range.last, info.frames) };
  return { tracks: link(framesFromRows(rows, label), info, covered), covered };
}
