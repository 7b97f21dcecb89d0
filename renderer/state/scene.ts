import { byKey, markedFrames, RecordSet } from "../../shared/project/record-set.ts";
import type {
  Answer,
  Change,
  FrameMarks,
  Key,
  Label,
  Note,
  Region,
  Track,
  Video,
} from "../../shared/project/records.ts";
import { indexByFrame } from "../../shared/project/track-facts.ts";
import type { Range } from "../../shared/range.ts";

/** Everything about the open video except its boxes, with a running job's tracks laid over the saved ones. */
export interface Scene {
  video: Video;
  labels: Map<Key, Label>;
  /** By ID. */
  tracks: Track[];
  track: Map<Key, Track>;
  tracksNear: (frame: number) => readonly Track[];
  provisional: Set<Key>;
  marks: Record<FrameMarks["kind"], Range[]>;
  /** The newest first. */
  answers: Answer[];
  regions: Region[];
  notes: Note[];
  roster: string[];
}

export function buildScene(saved: RecordSet, provisional: readonly Change[], video: Video): Scene {
  const job = new RecordSet();
  job.apply(provisional);
  const overlaid = new Set(provisional.map(({ key }) => key));
  const tracks = [
    ...saved.ofVideo("track", video.key).filter(({ key }) => !overlaid.has(key)),
    ...job.ofVideo("track", video.key),
  ];
  tracks.sort((a, b) => a.id - b.id);
  const marks = (kind: FrameMarks["kind"]) => markedFrames(saved, video.key, kind);
  return {
    video,
    labels: byKey([...saved.all("label"), ...job.all("label")]),
    tracks,
    track: byKey(tracks),
    tracksNear: indexByFrame(tracks),
    provisional: overlaid,
    marks: {
      checked: marks("checked"),
      complete: marks("complete"),
      "spot-right": marks("spot-right"),
      "spot-wrong": marks("spot-wrong"),
    },
    answers: saved.ofVideo("answer", video.key).sort((a, b) => b.key - a.key),
    regions: saved.ofVideo("region", video.key),
    notes: saved.ofVideo("note", video.key).sort((a, b) => a.frame - b.frame),
    roster: saved.ofVideo("roster", video.key)[0]?.names ?? [],
  };
}

/** A track's name in the roster, else its label's. */
export const captionOf = ({ roster, labels }: Scene, { id, label }: Track): string =>
  roster[id - 1] ?? labels.get(label)?.name ?? "";

export const tracksOf = (scene: Scene | null, keys: readonly Key[]): Track[] =>
  keys.flatMap((key) => scene?.track.get(key) ?? []);
