import { iou } from "../../shared/box.ts";
import { applyEdit } from "../../shared/edits/apply-edit.ts";
import type { Edit } from "../../shared/edits/edit.ts";
import { isDistractor } from "../../shared/formats/mot/mot-classes.ts";
import type { Row } from "../../shared/formats/row.ts";
import { heaviestPairing } from "../../shared/metrics/heaviest-pairing.ts";
import { MATCH_IOU } from "../../shared/metrics/match.ts";
import { boxAt } from "../../shared/project/box-at.ts";
import type { ReadChunk } from "../../shared/project/chunk.ts";
import type { ProjectState } from "../../shared/project/record-set.ts";
import type { Track } from "../../shared/project/records.ts";
import { groupBy } from "../../shared/group-by.ts";
import type { Sequence } from "./sequences.ts";

/** What a track is on. */
export interface Tally {
  boxes: number;
  /** For each object, the frames in which the track is on it. */
  agreed: Map<number, number>;
  /** For each frame, the object that it is on best. */
  on: Map<number, number>;
}

/** The tracks that an edit would take away and put in. */
export interface Trial {
  gone: Tally[];
  added: Tally[];
}

/** The simulated annotator's knowledge of the ground truth: it tells whether an edit would help, and how much. */
export class Oracle {
  readonly objects: Map<number, Row[]>;
  private readonly frames: Map<number, Row[]>;
  private readonly truthBoxes: number;
  private readonly tallies = new WeakMap<Track, Tally>();

  constructor({ truth, benchmark }: Sequence) {
    const isScored = (row: Row) => !row.ignore && (benchmark === "MOT15" || row.motClass === 1);
    const scored = truth.filter(isScored).sort((a, b) => a.frame - b.frame);
    const forgiven = truth.filter(({ motClass }) => benchmark !== "MOT15" && isDistractor(motClass ?? 0));
    this.objects = groupBy(scored, ({ id }) => id!);
    this.frames = groupBy(
      [...scored, ...forgiven.map((row) => ({ ...row, id: null }))],
      ({ frame }) => frame,
    );
    this.truthBoxes = scored.length;
  }

  tally(track: Track, read: ReadChunk): Tally {
    const known = this.tallies.get(track);
    if (known) return known;
    const tally: Tally = { boxes: 0, agreed: new Map(), on: new Map() };
    for (const { first, last } of track.spans)
      for (let frame = first; frame <= last; frame++) {
        const box = boxAt(track, frame, read)!;
        const near = (this.frames.get(frame) ?? []).filter((row) => iou(row, box) >= MATCH_IOU);
        const [best] = near.sort((a, b) => iou(b, box) - iou(a, box));
        if (best?.id === null) continue;
        tally.boxes++;
        if (best) tally.on.set(frame, best.id);
        for (const { id } of near) if (id !== null) tally.agreed.set(id, (tally.agreed.get(id) ?? 0) + 1);
      }
    this.tallies.set(track, tally);
    return tally;
  }

  /** Null for an edit that is refused. */
  try(project: ProjectState, edit: Edit): Trial | null {
    try {
      const result = applyEdit(project, edit, "");
      if ("question" in result) return null;
      const { changes, chunks } = result.patch;
      const read: ReadChunk = (key) => chunks.get(key) ?? project.read(key);
      const side = (which: "before" | "after") =>
        changes.flatMap((change) =>
          change.kind === "track" && change[which] ? this.tally(change[which], read) : [],
        );
      return { gone: side("before"), added: side("after") };
    } catch {
      return null;
    }
  }

  /** Rises with every right split or merge, even one that IDF1 rewards only after a further step. */
  private cohesion({ boxes, agreed }: Tally): number {
    let sum = 0;
    for (const [object, frames] of agreed)
      sum += frames ** 2 / (boxes + this.objects.get(object)!.length - frames);
    return sum - 0.25 * boxes;
  }

  /** In boxes, about. It needs no look at the other tracks. */
  quickGain({ gone, added }: Trial): number {
    const total = (tallies: Tally[]) => tallies.reduce((sum, tally) => sum + this.cohesion(tally), 0);
    return total(added) - total(gone);
  }

  idf1(tallies: Tally[]): number {
    const links = tallies.flatMap(({ agreed }, column) =>
      [...agreed].map(([row, weight]) => ({ row, column, weight })),
    );
    return (2 * heaviestPairing(links)) / tallies.reduce((sum, { boxes }) => sum + boxes, this.truthBoxes);
  }

  /** In boxes: the change of IDF1, and a share of `quickGain` for the steps that only prepare one. */
  gain(project: ProjectState, trial: Trial): number {
    const now = project.all("track").map((track) => this.tally(track, project.read));
    const then = [...now.filter((tally) => !trial.gone.includes(tally)), ...trial.added];
    return this.truthBoxes * (this.idf1(then) - this.idf1(now)) + this.quickGain(trial) / 2;
  }
}
