import { iou, mix } from "../../shared/box.ts";
import type { Edit } from "../../shared/edits/edit.ts";
import type { Row } from "../../shared/formats/row.ts";
import { MATCH_IOU } from "../../shared/metrics/match.ts";
import { boxAt } from "../../shared/project/box-at.ts";
import type { Key, Track } from "../../shared/project/records.ts";
import { countFrames, extentOf } from "../../shared/project/track-facts.ts";
import {
  ALL_FRAMES,
  fromFrame,
  intersect,
  oneFrame,
  subtract,
  union,
  upToFrame,
} from "../../shared/range.ts";
import type { Desk } from "./desk.ts";
import { groupBy } from "../../shared/group-by.ts";
import type { Trial } from "./oracle.ts";

/** Interpolated boxes must overlap the truth this much, which makes them about as tight as a detector's. */
const KEYFRAME_IOU = 0.7;
const BOX_ACTIONS = 2;
/** So many of the moves that seem best are weighed in full. */
const SHORT_LIST = 8;

/** The fewest keyframes, near enough, between which interpolation stays on an object. */
function keyframesOf(rows: Row[]): Row[] {
  const holds = (from: number, to: number) =>
    rows
      .slice(from + 1, to)
      .every((row, at) => iou(row, mix(rows[from]!, rows[to]!, (at + 1) / (to - from))) >= KEYFRAME_IOU);
  const kept = [0];
  for (let from = 0; from < rows.length - 1; from = kept.at(-1)!) {
    let to = from + 1;
    for (let trial = to + 1; trial < rows.length && trial < 2 * to - from + 10; trial++)
      if (holds(from, trial)) to = trial;
    kept.push(to);
  }
  return kept.map((index) => rows[index]!);
}

interface Move {
  tracks: Track[];
  actions: number;
  trial: Trial;
  make: () => Promise<void>;
}

/**
 * Splits, merges, deletes, fills and draws, as in CVAT, always taking the move that gains most for its actions.
 * Finding that move costs no action. It costs frames: each track is watched from end to end, the longest first,
 * down to the shortest that needs a change; and so is every stretch that is drawn.
 */
export async function fixByHand(desk: Desk): Promise<void> {
  const { project, oracle } = desk;
  const unwatched = new Map(project.all("track").map(({ key, spans }) => [key, countFrames(spans)]));
  const numbers = new Map<Track, number>();
  const known = new Map<string, Move[]>();

  /** Moves are planned once for each state of the tracks that they change. */
  function movesOf(name: string, tracks: Track[], plan: () => Move[]): Move[] {
    for (const track of tracks) if (!numbers.has(track)) numbers.set(track, numbers.size);
    const key = [name, ...tracks.map((track) => numbers.get(track))].join();
    if (!known.has(key)) known.set(key, plan());
    return known.get(key)!;
  }
  const edit = (tracks: Track[], own: Edit): Move[] => {
    const trial = oracle.try(project, own);
    return trial ? [{ tracks, actions: 1, trial, make: () => desk.act(1, own) }] : [];
  };

  while (!desk.isDone) {
    const tracks = project.all("track");
    const byObject = groupBy(tracks, (track) => mainObject(desk, track));
    const moves = [
      ...tracks.flatMap((track) =>
        movesOf("own", [track], () => ownEdits(desk, track).flatMap((own) => edit([track], own))),
      ),
      ...[...oracle.objects.keys()].flatMap((object) => {
        const own = (byObject.get(object) ?? []).sort((a, b) => countFrames(b.spans) - countFrames(a.spans));
        const merge = (a: Track, b: Track) =>
          movesOf("merge", [a, b], () =>
            edit([a, b], { type: "merge", tracks: [a.key, b.key], prefer: a.key }),
          );
        const draws = movesOf(`draw ${object}`, own.slice(0, 1), () =>
          missedStretches(desk, object, own[0]).map((rows) => drawing(desk, rows, own[0])),
        );
        return [...own.flatMap((a, index) => own.slice(index + 1).flatMap((b) => merge(a, b))), ...draws];
      }),
    ];
    const rate = (gain: (trial: Trial) => number) => (own: Move) => ({
      ...own,
      rate: gain(own.trial) / own.actions,
    });
    const best = (rated: (Move & { rate: number })[]) =>
      rated.sort((a, b) => b.rate - a.rate).slice(0, SHORT_LIST);
    const [chosen] = best(
      best(moves.map(rate((trial) => oracle.quickGain(trial)))).map(
        rate((trial) => oracle.gain(project, trial)),
      ),
    );
    if (!chosen || chosen.rate <= 0) break;
    const shortest = Math.min(...chosen.tracks.map(({ key }) => unwatched.get(key) ?? Infinity));
    for (const [key, length] of unwatched)
      if (length >= shortest && unwatched.delete(key)) desk.frames += length;
    await chosen.make();
  }
}

/** Drawing a track's object on from a frame, for as long as the track misses it. */
export function drawingOn(desk: Desk, track: Track, frame: number): Move[] {
  const object = mainObject(desk, track);
  const reach = desk.sequence.info.fps / 2;
  return (object === undefined ? [] : missedStretches(desk, object, track))
    .filter((rows) => rows[0]!.frame - reach <= frame && frame <= rows.at(-1)!.frame + reach)
    .map((rows) => drawing(desk, rows, track));
}

function mainObject({ oracle, project }: Desk, track: Track): number | undefined {
  const [main] = [...oracle.tally(track, project.read).agreed].sort((a, b) => b[1] - a[1]);
  return main?.[0];
}

/** Deleting it, cutting off its stray ends, splitting it where its object changes, and filling its gaps. */
function ownEdits({ oracle, project }: Desk, track: Track): Edit[] {
  const { key, spans } = track;
  const on = [...oracle.tally(track, project.read).on];
  const changes = on
    .slice(1)
    .flatMap(([frame, object], at) => (on[at]![1] === object ? [] : [on[at]![0] + 1, frame]));
  const ends = on.length === 0 ? [] : [upToFrame(Math.max(on[0]![0] - 1, 1)), fromFrame(on.at(-1)![0] + 1)];
  return [
    ...[ALL_FRAMES, ...ends].map((range): Edit => ({ type: "delete", tracks: [key], range })),
    ...[...new Set(changes)].map((frame): Edit => ({ type: "split", track: key, frame })),
    ...spans.slice(1).map(({ first }): Edit => ({ type: "fillGap", track: key, frame: first - 1 })),
  ];
}

/** The stretches of an object on which its main track is not, and the parts of those in which it has no box at all. */
function missedStretches({ oracle, project }: Desk, object: number, main: Track | undefined): Row[][] {
  const rows = oracle.objects.get(object)!;
  const isMissed = (row: Row) => {
    const box = main && boxAt(main, row.frame, project.read);
    return !box || iou(box, row) < MATCH_IOU;
  };
  const missed = union(rows.filter(isMissed).map(({ frame }) => oneFrame(frame)));
  const absent = main ? subtract(missed, main.spans) : [];
  return [...missed, ...absent]
    .filter(({ first, last }) => last - first >= 2)
    .map(({ first, last }) => rows.filter(({ frame }) => frame >= first && frame <= last));
}

/** A box for each keyframe, and a key to end a new track. An end that touches the track needs no box. */
function drawing(desk: Desk, rows: Row[], main: Track | undefined): Move {
  const { oracle, project } = desk;
  const object = rows[0]!.id!;
  const range = { first: rows[0]!.frame, last: rows.at(-1)!.frame };
  const keyframes = keyframesOf(rows);
  const old = main && oracle.tally(main, project.read);
  const touching = [range.first - 1, range.last + 1].filter((frame) => old?.on.get(frame) === object).length;
  const isOpenEnded = (!main || extentOf(main).last <= range.last) && range.last < desk.sequence.info.frames;
  const actions = BOX_ACTIONS * Math.max(keyframes.length - touching, 1) + +isOpenEnded;
  const replaced = main ? countFrames(intersect(main.spans, [range])) : 0;
  const agreed = new Map(old?.agreed).set(object, (old?.agreed.get(object) ?? 0) + rows.length);
  const added = { boxes: (old?.boxes ?? 0) + rows.length - replaced, agreed, on: new Map() };

  async function make(): Promise<void> {
    const [video, label] = [
      project.all("video")[0]!.key,
      main?.label ?? project.all("label")[0]?.key ?? null,
    ];
    const boxOf = ({ x, y, width, height }: Row) => ({ x, y, width, height });
    await desk.act(0, { type: "draw", video, label, frame: range.first, box: boxOf(rows[0]!) });
    const track = project.all("track").reduce((newest, { key }): Key => Math.max(newest, key), 0);
    const edits = keyframes
      .slice(1)
      .map((row): Edit => ({ type: "setBox", track, frame: row.frame, box: boxOf(row) }));
    if (main && replaced > 0) edits.push({ type: "delete", tracks: [main.key], range });
    if (main && replaced < countFrames(main.spans)) edits.push({ type: "merge", tracks: [main.key, track] });
    desk.frames += rows.length - replaced;
    await desk.act(actions, ...edits);
  }
  return { tracks: main ? [main] : [], actions, trial: { gone: old ? [old] : [], added: [added] }, make };
}
