import { z } from "zod";
import { LINKERS } from "./detection.ts";
import type { Box } from "./box.ts";
import type { Followed } from "./edits/apply-follow.ts";
import {
  box,
  editSchema,
  followOrder,
  frame,
  key,
  point,
  range,
  type Outcome,
  type Question,
} from "./edits/edit.ts";
import {
  DEVICE_CHOICES,
  PRESETS,
  type Device,
  type ModelInfo,
  type ModelJob,
  type Progress,
} from "./model-info.ts";
import type { Change, Key } from "./project/records.ts";
import type { Picture, StagePicture } from "./video.ts";

const path = z.string().min(1).max(32_768);
const size = z.object({ width: z.int().min(1).max(16_384), height: z.int().min(1).max(16_384) });
const nothing = z.void().or(z.null());
const json = z.record(z.string(), z.unknown());

export const EXPORT_FORMATS = ["mot", "mot-results"] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

const modelChoice = {
  /** An ID or a file. The job's default where absent. */
  model: path.optional(),
  preset: z.enum(PRESETS).default("balanced"),
  device: z.enum(DEVICE_CHOICES).default("auto"),
};

/** The argument of each call to the engine, which checks it on arrival. */
export const callSchemas = {
  /** Opens a project, or a video or folder with the project beside it. */
  open: z.object({ path }),
  /** A null path gives a project that is held in memory and leaves nothing behind. */
  openProject: z.object({ path: path.nullable(), create: z.boolean() }),
  openSample: nothing,
  closeProject: nothing,
  currentProject: nothing,
  recentProjects: nothing,
  saveCopy: z.object({ path, force: z.boolean() }),
  /** Adds a video or folder, or a `seqinfo.ini` as a sequence without pictures. One already there is returned. */
  addVideo: z.object({ path }),
  /** Takes back `addVideo`, unless the video has been worked on since. */
  forgetVideo: z.object({ video: key }),
  relinkVideo: z.object({ video: key, path }),
  /** Sizes and counts for a video or project, which is left as it is. */
  describe: z.object({ path }),
  browse: z.object({ path: path.nullable() }),

  readChunks: z.object({ keys: z.array(key) }),
  edit: editSchema,
  undo: nothing,
  redo: nothing,
  saveView: json,
  readSettings: nothing,
  saveSettings: json,

  /** Without `video`: the project's only one, else the sequence that the file lies in or describes. */
  importFile: z.object({
    path,
    video: key.optional(),
    format: z.enum(EXPORT_FORMATS).optional(),
    /** Needed where an ID is already in use: give the incoming track a new one, or replace all tracks. */
    existing: z.enum(["renumber", "replace"]).optional(),
  }),
  /** `out` is a folder, or for one video a name ending in `.txt`. `oneFile` asks for the latter under any name. */
  exportFiles: z.object({
    format: z.enum(EXPORT_FORMATS),
    out: path,
    videos: z.array(key).optional(),
    oneFile: z.boolean().optional(),
    images: z.boolean().optional(),
    force: z.boolean(),
  }),
  /** What the user should know before exporting. */
  exportWarnings: z.object({ videos: z.array(key) }),

  listModels: nothing,
  downloadModel: z.object({ id: z.string() }),
  addModel: z.object({ path }),
  removeModel: z.object({ id: z.string() }),
  findDevice: nothing,
  /** Resolves when the run has finished or was cancelled, and what it found is saved. */
  autoTrack: z.object({
    video: key,
    ...modelChoice,
    /** Class names. Where absent: "person" if the model knows it, else all. Empty is all. */
    classes: z.array(z.string()).optional(),
    range: range.optional(),
    /** A MOT detections file to link, in place of a model. */
    detections: path.optional(),
    linker: z.enum(LINKERS).optional(),
  }),
  /** Resolves as `autoTrack` does. From inside a gap, it fills the gap from both sides. */
  follow: followOrder.extend(modelChoice),
  /** Downloads and loads the model that `outline` needs. */
  prepareOutline: z.object({ video: key }),
  /** A tight box on the object at a point or in a loose box; null where there is none. */
  outline: z.object({ video: key, frame, hint: box.or(point) }),
  cancelJob: nothing,
};

export interface History {
  /** What Undo would take back, if anything. `long` marks a job, which is worth asking about first. */
  undo: { title: string; long: boolean } | null;
  redo: { title: string } | null;
}

export interface ProjectSnapshot {
  name: string;
  path: string | null;
  /** Every record, as the changes that would create it. Boxes are fetched by chunk, when they are needed. */
  records: Change[];
  history: History;
  view: Record<string, unknown>;
  job: Job | null;
  /** What the running job would save if it ended now. Editing one of its tracks adopts that track. */
  provisional: Change[];
}

export interface Job extends Progress {
  kind: "auto-track" | "follow" | "import" | "export" | "download";
  title: string;
  device: Device | null;
}

export interface VideoSummary {
  name: string;
  width: number;
  height: number;
  frames: number;
  fps: number;
  tracks: number;
  boxes: number;
  warning: string | null;
}

export interface Listing {
  path: string;
  parent: string | null;
  entries: { name: string; path: string; folder: boolean }[];
}

/** What a long call did, and whatever it assumed or left out, in sentences for the user. */
export interface Report {
  title: string;
  notes: string[];
}

export type FollowReport = Report & Omit<Followed, "isComplete">;

/** Where an undone or redone step took place, so that the window can show it. */
export interface Step {
  title: string;
  video: Key | null;
  frame: number | null;
}

interface Results {
  open: void;
  openProject: void;
  openSample: void;
  closeProject: void;
  currentProject: ProjectSnapshot | null;
  recentProjects: { name: string; path: string; opened: number }[];
  saveCopy: void;
  addVideo: { key: Key; name: string; warning: string | null };
  forgetVideo: void;
  relinkVideo: void;
  describe: { videos: VideoSummary[] };
  browse: Listing;
  /** Null for a provisional chunk that has been replaced. */
  readChunks: (Uint8Array | null)[];
  edit: Outcome | Question;
  undo: Step | null;
  redo: Step | null;
  saveView: void;
  readSettings: Record<string, unknown>;
  saveSettings: void;
  importFile: Report;
  exportFiles: Report;
  exportWarnings: string[];
  listModels: { models: ModelInfo[]; defaults: Record<ModelJob, string> };
  downloadModel: void;
  addModel: ModelInfo;
  removeModel: void;
  findDevice: Device;
  autoTrack: Report;
  follow: FollowReport;
  prepareOutline: void;
  outline: Box | null;
  cancelJob: void;
}

type Schemas = typeof callSchemas;
export type CallName = keyof Schemas;
export type Argument<Name extends CallName> = z.output<Schemas[Name]>;

/** The engine as the window and the command line call it. */
export type EngineCalls = {
  [Name in CallName]: (argument: z.input<Schemas[Name]>) => Promise<Results[Name]>;
};

/** The engine as it is implemented, after the arguments were checked. */
export type EngineHandlers = {
  [Name in CallName]: (argument: Argument<Name>) => Results[Name] | Promise<Results[Name]>;
};

/** Sent after the change is on disk, and before the call that caused it returns. */
export type EngineEvent =
  | { type: "project"; project: ProjectSnapshot | null }
  | { type: "changed"; changes: Change[]; history: History }
  | { type: "job"; job: Job | null }
  | { type: "provisional"; changes: Change[] };

/** What the engine calls on a connected window. */
export interface WindowCalls {
  notify(event: EngineEvent): void;
}

/** Pictures travel on a channel of their own, so that they never hold up an edit. */
export const pictureSchemas = {
  /** No larger than `fit`. Null where a later request overtook this one. */
  picture: z.object({ video: key, frame, fit: size }),
  /** One picture of `size` for each box, in the order given. Null where a later request overtook this one. */
  crops: z.object({ video: key, size, places: z.array(box.extend({ frame })).max(200) }),
};

export interface PictureCalls {
  picture(request: z.infer<typeof pictureSchemas.picture>): Promise<StagePicture | null>;
  crops(request: z.infer<typeof pictureSchemas.crops>): Promise<Picture[] | null>;
}
