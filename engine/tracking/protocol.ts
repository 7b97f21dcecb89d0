import type { ResolvedModel } from "../../models/catalogue.ts";
import type { LinkedTrack, LinkerName } from "../../shared/detection.ts";
import type { Constraints } from "../../shared/linking/constraints.ts";
import type { Device, DeviceChoice, Preset, Progress } from "../../shared/model-info.ts";
import type { Range } from "../../shared/range.ts";
import { describeError } from "../../shared/user-error.ts";
import type { VideoInfo } from "../../shared/video.ts";

interface CommonRequest {
  info: VideoInfo;
  range: Range;
  /** Empty for every class. */
  classes: string[];
  preset: Preset;
  device: DeviceChoice;
  /** Offline where absent. */
  linker?: LinkerName;
  constraints?: Constraints;
  /** Whether detections are kept, so that a killed or repeated run resumes. */
  cache: boolean;
}

export interface ModelRequest extends CommonRequest {
  video: string;
  model: ResolvedModel;
}

export interface FileRequest extends CommonRequest {
  video: string | null;
  /** The path of a MOT detections file. */
  detections: string;
  /** The class of its boxes. */
  label: string;
}

export type TrackingRequest = ModelRequest | FileRequest;

export interface TrackingResult {
  tracks: LinkedTrack[];
  /** The frames that were really done, or null for none. */
  covered: Range | null;
}

/** A result as it crosses between processes, where millions of small objects would take many seconds. */
export interface PackedResult {
  tracks: { label: string; numbers: Float64Array }[];
  covered: Range | null;
}

export interface WorkerCalls {
  findDevice(): Promise<Device>;
  track(request: TrackingRequest): Promise<PackedResult>;
  /** Makes `track` return what is done. */
  stop(): void;
}

export interface EngineCalls {
  onProgress(progress: Progress): void;
  onDevice(device: Device): void;
  onNote(note: string): void;
  onResult(result: PackedResult): void;
}

export const keptNote = (error: unknown, lastFrame: number): string =>
  `${describeError(error)} Tracks up to frame ${lastFrame} are kept.`;

const FIELDS = 7;

export function pack({ tracks, covered }: TrackingResult): PackedResult {
  const packed = tracks.map(({ label, boxes }) => {
    const numbers = new Float64Array(boxes.length * FIELDS);
    boxes.forEach(({ frame, x, y, width, height, score, bridged }, index) =>
      numbers.set([frame, x, y, width, height, score, Number(bridged)], index * FIELDS),
    );
    return { label, numbers };
  });
  return { tracks: packed, covered };
}

export function unpack({ tracks, covered }: PackedResult): TrackingResult {
  const unpacked = tracks.map(({ label, numbers }) => ({
    label,
    boxes: Array.from({ length: numbers.length / FIELDS }, (_, index) => {
      const at = (field: number) => numbers[index * FIELDS + field]!;
      return {
        frame: at(0),
        x: at(1),
        y: at(2),
        width: at(3),
        height: at(4),
        score: at(5),
        bridged: at(6) === 1,
      };
    }),
  }));
  return { tracks: unpacked, covered };
}
