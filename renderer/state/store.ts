import type { ReactNode } from "react";
import { create } from "zustand";
import type { Point, Size } from "../../shared/box.ts";
import type { History, Job } from "../../shared/contract.ts";
import type { Device, Preset } from "../../shared/model-info.ts";
import type { Key, Label, Region, Video } from "../../shared/project/records.ts";
import type { Range } from "../../shared/range.ts";
import type { Card } from "./card.ts";
import type { HeldQueue } from "./doubts.ts";
import type { Notice } from "./notices.ts";
import type { Scene } from "./scene.ts";
import type { Shown } from "./shown.ts";
import type { Spotlight } from "./spotlight.ts";

/** What the next gesture on the stage does. */
export type Tool =
  | { kind: "select" }
  /** With `track`, the box becomes a keyframe of it; without, a new track. With `snaps`, a model tightens it. */
  | { kind: "draw"; track?: Key; snaps?: boolean }
  | { kind: "pick"; prompt: string; onPick: (track: Key) => void }
  | { kind: "region"; region: Region["kind"]; points: Point[] };

/** Where the user is in one video. It is saved with the project. */
export interface Place {
  frame: number;
  selection: Key[];
  range: Range | null;
  hidden: Key[];
  /** Zoom 1 fits the picture. The centre is in the video's pixels; null is the middle. */
  camera: { zoom: number; centre: Point | null };
  /** What the timeline shows, in fractions of frames. Null until the user zooms or pans. */
  window: { start: number; frames: number } | null;
  /** The frames that have been on the stage. */
  viewed: Range[];
}

export const START_PLACE: Place = {
  frame: 1,
  selection: [],
  range: null,
  hidden: [],
  camera: { zoom: 1, centre: null },
  window: null,
  viewed: [],
};

export const DEFAULT_SETTINGS = {
  trails: false,
  dimOthers: false,
  followSelection: false,
  nearPlayhead: false,
  cropStrip: true,
  /** The detector last chosen. */
  model: null as string | null,
  /** The follower last chosen; null for the default. */
  follower: null as string | null,
  followPreset: "balanced" as Preset,
  retrackAtOnce: false,
  /** By command, where the user has changed them. */
  keys: {} as Record<string, string[]>,
  layouts: {} as Record<string, Record<string, number>>,
};

export interface State extends Place {
  /** Why the engine cannot be reached, if it cannot. */
  lost: string | null;
  ready: boolean;
  /** What is being opened, while it is. */
  opening: string | null;
  project: { name: string; path: string | null } | null;
  videos: Video[];
  labels: Label[];
  history: History;
  job: Job | null;
  device: Device | null;
  /** Edits on their way to disk. */
  saving: number;
  saveFailure: string | null;

  scene: Scene | null;
  shown: Shown | null;
  stageSize: Size;
  playing: boolean;
  speed: number;
  /** The open tab of the panel on the right. */
  tab: string;
  tool: Tool;
  /** The label that new tracks get. */
  activeLabel: Key | null;
  activeRegion: Key | null;
  /** The frames that the last correction carried into. */
  reach: (Range & { track: Key }) | null;
  brightness: number;
  contrast: number;

  /** Null until the engine has gone through the open video. */
  queue: HeldQueue | null;
  card: Card | null;
  reviewPage: "doubts" | "look-alikes" | "answers";
  spotlight: Spotlight | null;
  /** The frame of the spot check that waits for a verdict. */
  spot: number | null;
  /** The file that the open video's tracks are scored against. */
  reference: string | null;

  settings: typeof DEFAULT_SETTINGS;
  notice: Notice | null;
  dialogs: ReactNode[];
}

export const useApp = create<State>(() => ({
  ...START_PLACE,
  lost: null,
  ready: false,
  opening: null,
  project: null,
  videos: [],
  labels: [],
  history: { undo: null, redo: null },
  job: null,
  device: null,
  saving: 0,
  saveFailure: null,
  scene: null,
  shown: null,
  stageSize: { width: 0, height: 0 },
  playing: false,
  speed: 1,
  tab: "Tracks",
  tool: { kind: "select" },
  activeLabel: null,
  activeRegion: null,
  reach: null,
  brightness: 1,
  contrast: 1,
  queue: null,
  card: null,
  reviewPage: "doubts",
  spotlight: null,
  spot: null,
  reference: null,
  settings: DEFAULT_SETTINGS,
  notice: null,
  dialogs: [],
}));

export const { getState, setState } = useApp;

/** Calls the listener, at once and in the same task, whenever one of these fields changes. */
export const watch = (
  fields: readonly (keyof State)[],
  listener: (state: State, previous: State) => void,
): (() => void) =>
  useApp.subscribe((state, previous) => {
    if (fields.some((field) => state[field] !== previous[field])) listener(state, previous);
  });
