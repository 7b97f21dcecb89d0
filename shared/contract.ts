import { z } from "zod";
import { size } from "./calls/call-group.ts";
import { exchangeCalls, type ExchangeResults } from "./calls/exchange.ts";
import { followingCalls, type FollowingResults } from "./calls/following.ts";
import { learningCalls, type LearningResults } from "./calls/learning.ts";
import { modelCalls, type ModelResults } from "./calls/models.ts";
import { projectCalls, type ProjectResults } from "./calls/project.ts";
import { qualityCalls, type QualityResults } from "./calls/quality.ts";
import { reviewCalls, type ReviewResults } from "./calls/review.ts";
import { trackingCalls, type TrackingResults } from "./calls/tracking.ts";
import { box, frame, key } from "./edits/edit.ts";
import type { Device, Progress } from "./model-info.ts";
import type { Change, Key } from "./project/records.ts";
import type { Picture, StagePicture } from "./video.ts";

/** The argument of each call to the engine, which checks it on arrival. */
export const callSchemas = {
  ...exchangeCalls,
  ...followingCalls,
  ...learningCalls,
  ...modelCalls,
  ...projectCalls,
  ...qualityCalls,
  ...reviewCalls,
  ...trackingCalls,
};

type Results = ExchangeResults &
  FollowingResults &
  LearningResults &
  ModelResults &
  ProjectResults &
  QualityResults &
  ReviewResults &
  TrackingResults;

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
  kind: "auto-track" | "follow" | "learn" | "import" | "export" | "download";
  title: string;
  device: Device | null;
}

/** Where an undone or redone step took place, so that the window can show it. */
export interface Step {
  title: string;
  video: Key | null;
  frame: number | null;
}

type Schemas = typeof callSchemas;
export type CallName = keyof Schemas;
export type Argument<Name extends CallName> = z.output<Schemas[Name]>;

/** The engine as the window and the command line call it. */
export type EngineCalls = {
  [Name in CallName]: (argument: z.input<Schemas[Name]>) => Promise<Results[Name]>;
};

/** A group of calls as it is implemented, after the arguments were checked. */
export type Handlers<Group> = {
  [Name in keyof Group & CallName]: (argument: Argument<Name>) => Results[Name] | Promise<Results[Name]>;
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
