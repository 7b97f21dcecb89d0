import { z } from "zod";
import { DOUBT_KINDS, MARK_KINDS } from "../project/records.ts";

export const MAX_ID = 2 ** 31 - 1;
const MAX_PIXELS = 1e6;

export const key = z.int().positive();
export const frame = z.int().positive();
export const range = z
  .object({ first: frame, last: frame })
  .refine(({ first, last }) => first <= last, "the first frame is after the last");
const coordinate = z.number().min(-MAX_PIXELS).max(MAX_PIXELS);
const side = z.number().positive().max(MAX_PIXELS);
export const point = z.object({ x: coordinate, y: coordinate });
export const box = point.extend({ width: side, height: side });
const name = z.string().trim().min(1).max(200);
const tracks = z.array(key).min(1);

const attribute = z.object({
  name,
  type: z.enum(["choice", "flag", "number", "text"]),
  choices: z.array(name).max(1000),
  changesOverTime: z.boolean(),
  /** Its name until now, so that its values follow it. */
  was: name.optional(),
});

const edit = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), ...shape });

/** The edits of tracks, of which a doubt's fix is made. */
const trackEditSchema = z.discriminatedUnion("type", [
  edit("draw", { video: key, label: key.nullable(), frame, box }),
  edit("setBox", { track: key, frame, box, thisFrameOnly: z.boolean().optional() }),
  edit("swap", { tracks: z.tuple([key, key]), range }),
  edit("split", { track: key, frame }),
  edit("merge", { tracks: z.array(key).min(2), prefer: key.optional() }),
  // A cut parts a track after `last` and before `first`, and drops what is between. A join ties two loose ends.
  edit("relink", {
    cuts: z.array(
      z
        .object({ track: key, last: z.int().min(0), first: frame })
        .refine(({ last, first }) => last < first, "a cut's earlier side ends after its later side begins"),
    ),
    joins: z.array(z.object({ past: key, last: frame, future: key, first: frame, fill: z.boolean() })),
  }),
  edit("setId", {
    track: key,
    id: z.int().min(0).max(MAX_ID),
    range,
    ifTaken: z.enum(["merge", "swap"]).optional(),
    prefer: key.optional(),
  }),
  edit("delete", { tracks, range }),
  edit("outside", { track: key, frame }),
  edit("moveEnd", { track: key, end: z.enum(["first", "last"]), from: frame, to: frame }),
  edit("fillGap", { track: key, frame }),
  edit("setProperties", {
    tracks,
    range,
    properties: z
      .object({ occluded: z.boolean(), ignore: z.boolean(), visibility: z.number().min(0).max(1).nullable() })
      .partial(),
  }),
  edit("setLabel", { tracks, label: key }),
]);

const anchors = z.array(box.extend({ frame, width: side.or(z.literal(0)), height: side.or(z.literal(0)) }));

/** Everything that a person can do to a project, as data. `apply-edit.ts` says what each does. */
export const editSchema = z.discriminatedUnion("type", [
  ...trackEditSchema.options,
  // `answerEdit` makes it from a doubt.
  edit("answer", {
    video: key,
    kind: z.enum(DOUBT_KINDS),
    frame,
    title: z.string().max(1000),
    accepted: z.boolean(),
    anchors,
    basis: z.array(z.object({ track: key, stamp: z.number() })),
    steps: z.array(trackEditSchema),
    decisions: z.array(z.object({ kind: z.enum(["same", "different"]), anchors: anchors.length(2) })),
  }),
  // Without a range, the value belongs to the track as a whole.
  edit("setAttribute", {
    tracks,
    range: range.optional(),
    name,
    value: z.union([z.string().max(10_000), z.number(), z.boolean()]).nullable(),
  }),
  edit("lock", { tracks, on: z.boolean() }),
  edit("checkTracks", { tracks, range, on: z.boolean() }),
  edit("markFrames", { video: key, kind: z.enum(MARK_KINDS), range, on: z.boolean() }),
  edit("saveLabel", {
    key: key.optional(),
    name,
    motClass: z.int().min(1).max(10_000).nullable().optional(),
    extent: z.enum(["whole", "visible"]).optional(),
    clipped: z.boolean().optional(),
    attributes: z.array(attribute).max(100).optional(),
  }),
  edit("saveRegion", {
    key: key.optional(),
    video: key,
    kind: z.enum(["arena", "ignore"]),
    points: z.array(point).min(3).max(1000),
  }),
  edit("saveNote", {
    key: key.optional(),
    video: key,
    frame,
    track: key.nullable(),
    text: z.string().trim().min(1).max(10_000),
  }),
  edit("saveRoster", { video: key, names: z.array(name).max(1000) }),
  edit("remove", { kind: z.enum(["label", "video", "region", "note", "answer"]), key }),
]);

export type TrackEdit = z.infer<typeof trackEditSchema>;
export type Edit = z.infer<typeof editSchema>;
export type EditOf<Type extends Edit["type"]> = Extract<Edit, { type: Type }>;

/** How far to follow: to the next keyframe, the video's end, for so many frames, or only over the track's own frames. */
export const followOrder = z.object({
  tracks,
  frame,
  direction: z.enum(["forward", "backward", "both"]),
  until: z.enum(["keyframe", "end", "ownEnds"]).or(z.int().positive()),
});

export type FollowOrder = z.infer<typeof followOrder>;

export interface Choice {
  title: string;
  edit: Edit;
}

/** An edit that was made. `title` is what the stage announces and what Undo is called. */
export interface Outcome {
  title: string;
  /** The tracks worth selecting afterwards, where that has changed. */
  select?: number[];
  /** The edit that is likely to come next. */
  next?: Choice;
  /** The frames that a correction carried into. */
  reach?: z.infer<typeof range>;
}

/** An edit that needs the user's choice first. Nothing has changed. */
export interface Question {
  question: string;
  choices: Choice[];
}
