import { z } from "zod";
import type { ProjectSnapshot, Step } from "../contract.ts";
import { editSchema, key, type Outcome, type Question } from "../edits/edit.ts";
import type { Key } from "../project/records.ts";
import { nothing, path } from "./call-group.ts";

const json = z.record(z.string(), z.unknown());

export const projectCalls = {
  /** Opens a project, or a video or folder with the project beside it. */
  open: z.object({ path }),
  /** A null path gives a project that is held in memory and leaves nothing behind. */
  openProject: z.object({ path: path.nullable(), create: z.boolean() }),
  openSample: nothing,
  closeProject: nothing,
  currentProject: nothing,
  recentProjects: nothing,
  saveCopy: z.object({ path, force: z.boolean() }),
  /** Fails as a save would, where the project cannot be written. */
  checkSaving: nothing,
  /** Puts the last automatic backup in a damaged project's place. */
  restoreBackup: z.object({ path }),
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

  cancelJob: nothing,
};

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
  /** The folders that can be browsed. */
  served: string[];
}

export interface ProjectResults {
  open: void;
  openProject: void;
  openSample: void;
  closeProject: void;
  currentProject: ProjectSnapshot | null;
  recentProjects: { name: string; path: string; opened: number }[];
  saveCopy: void;
  checkSaving: void;
  restoreBackup: { time: string; keptAs: string };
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
  cancelJob: void;
}
