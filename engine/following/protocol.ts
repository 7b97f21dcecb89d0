import type { ResolvedModel } from "../../models/catalogue.ts";
import type { Box, Point } from "../../shared/box.ts";
import type { Leg } from "../../shared/following/legs.ts";
import type { Advance } from "../../shared/following/run-legs.ts";
import type { Device, DeviceChoice, Preset } from "../../shared/model-info.ts";

export interface FollowSetup {
  video: string;
  model: ResolvedModel;
  preset: Preset;
  device: DeviceChoice;
  /** The side of the search window, in sizes of the object. More keeps up with faster objects, and sees less detail. */
  searchFactor?: number;
  /** Gives the model's box on every frame, even where it thinks that the object is not there. */
  keepEveryBox?: boolean;
  /** False leaves no index of the video behind. */
  cache?: boolean;
}

export interface WorkerCalls {
  warmUp(setup: FollowSetup, forOutlines: boolean): Promise<void>;
  follow(run: number, setup: FollowSetup, legs: Leg[]): Promise<void>;
  stop(run: number): void;
  outline(setup: FollowSetup, frame: number, hint: Point | Box): Promise<Box | null>;
}

export interface EngineCalls {
  onAdvance(run: number, advance: Advance, device: Device): void;
  onNote(note: string): void;
}
