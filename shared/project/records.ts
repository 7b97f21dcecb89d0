import type { Box, Point } from "../box.ts";
import type { Range } from "../range.ts";
import type { VideoInfo } from "../video.ts";

export const PROJECT_EXTENSION = ".trackbench";

export const isProjectPath = (path: string): boolean => path.toLowerCase().endsWith(PROJECT_EXTENSION);

/** Names a record or a chunk for good. Keys are unique in a project, and never shown. */
export type Key = number;

export type AttributeValue = string | number | boolean;

export interface Attribute {
  name: string;
  type: "choice" | "flag" | "number" | "text";
  choices: string[];
  /** Whether an edit applies from the current frame on, or to the whole track. */
  changesOverTime: boolean;
}

export interface Label {
  key: Key;
  name: string;
  /** What it was called before. A model's class of such a name still means this label. */
  formerNames?: string[];
  /** Null lets the name decide; see `motClasses`. */
  motClass: number | null;
  /** Whole: hidden parts included, and kept through occlusion. Visible: only what can be seen. */
  extent: "whole" | "visible";
  /** Whether boxes end at the picture's edge. */
  clipped: boolean;
  attributes: Attribute[];
}

export interface Video extends VideoInfo {
  key: Key;
  name: string;
  /** From the project's folder, with forward slashes. Null for a sequence that has no pictures. */
  path: string | null;
  /** Whether the pictures are a folder of images. */
  folder: boolean;
  fingerprint: string | null;
  /** False while `frames` is only an estimate. */
  counted: boolean;
  /** Something the user should know about the file, such as that it ends early. */
  warning: string | null;
}

interface OfVideo {
  key: Key;
  video: Key;
}

/** Refers to an immutable run of stored boxes, with what the timeline shows of it. */
export interface ChunkRef extends Range {
  key: Key;
  keyframes: number[];
  /** Where a model was unsure. */
  weak: Range[];
  /** How many of its boxes have a score, and their sum. */
  scored: number;
  scoreSum: number;
}

export interface NamedValue {
  name: string;
  value: AttributeValue;
}

/** The part of a track that lies in time, and so moves with its boxes in a swap, split or merge. */
export interface Path {
  /** Where the object is. Each span begins and ends on a stored box; frames between are interpolated. */
  spans: Range[];
  /** In frame order. No chunk reaches across a gap, so paths can be joined without opening one. */
  chunks: ChunkRef[];
  checked: Range[];
  /** Frames where following from both sides disagreed. */
  doubts: number[];
  /** Attributes that change over time. */
  states: (NamedValue & Range)[];
}

export interface Track extends OfVideo, Path {
  /** The number on screen and in every export. */
  id: number;
  /** Whether a person or an imported file gave the ID, so that a merge keeps it. */
  idChosen: boolean;
  /** Whether a person has edited or imported the track, so that later runs keep its boxes. */
  vouched: boolean;
  label: Key;
  locked: boolean;
  attributes: NamedValue[];
}

export interface Anchor extends Box {
  frame: number;
}

/** What a person said about identity. It points at places in the video, so it outlives any track. */
export interface Decision extends OfVideo {
  kind: "same" | "different" | "not-object";
  /** Two places for "same" and "different"; for "not-object", the removed stretch in frame order. */
  anchors: Anchor[];
}

export const DOUBT_KINDS = [
  "relink",
  "switch",
  "break",
  "duplicate",
  "false-track",
  "missed",
  "drift",
  "jump",
  "label",
  "count",
  "follow",
] as const;
export type DoubtKind = (typeof DOUBT_KINDS)[number];

/** A person's answer to a doubt. Like a decision, it points at places in the video. */
export interface Answer extends OfVideo {
  kind: DoubtKind;
  frame: number;
  /** The fix that was accepted, or the doubt that was left. */
  title: string;
  accepted: boolean;
  anchors: Anchor[];
  /** What leaving the doubt implied, which goes when the answer does. */
  decisions: Key[];
  author: string;
}

export const MARK_KINDS = ["checked", "complete", "spot-right", "spot-wrong"] as const;

export interface FrameMarks extends OfVideo {
  kind: (typeof MARK_KINDS)[number];
  ranges: Range[];
}

export interface Region extends OfVideo {
  kind: "arena" | "ignore";
  points: Point[];
}

export interface Note extends OfVideo {
  frame: number;
  track: Key | null;
  text: string;
  author: string;
}

/** The named identities of a video. The Nth name is ID N. */
export interface Roster extends OfVideo {
  names: string[];
}

/** A finished or cancelled tracking run. */
export interface Run extends OfVideo, Range {
  model: string;
  preset: string;
  classes: string[];
}

export interface Records {
  label: Label;
  video: Video;
  track: Track;
  decision: Decision;
  answer: Answer;
  marks: FrameMarks;
  region: Region;
  note: Note;
  roster: Roster;
  run: Run;
}

export type Kind = keyof Records;
export type VideoKind = Exclude<Kind, "label" | "video">;
export const VIDEO_KINDS: VideoKind[] = [
  "track",
  "decision",
  "answer",
  "marks",
  "region",
  "note",
  "roster",
  "run",
];

/** One record's part in an edit. Null is "does not exist". */
export type Change = {
  [K in Kind]: { kind: K; key: Key; before: Records[K] | null; after: Records[K] | null };
}[Kind];

export const invert = (changes: readonly Change[]): Change[] =>
  changes.map((change) => ({ ...change, before: change.after, after: change.before }) as Change);
