import type { Size } from "../shared/box.ts";
import type { Detection } from "../shared/detection.ts";
import type { OnlineSettings } from "../shared/linking/online/settings.ts";
import type { Device } from "../shared/model-info.ts";
import type { Picture } from "../shared/video.ts";

/** A network that takes any picture of one size, and so can also look closer at a part of a frame. */
export interface Lens {
  size: Size;
  /** The boxes are in the video's pixels, as if the picture were a whole frame. */
  detectIn(picture: Picture): Promise<Detection[]>;
}

/** A model made ready for one video. */
export interface Detector {
  device: Device;
  /** Differs whenever the detections could: model, weights, precision, calibration, input size. */
  cacheKey: string;
  /** Frames a second worth detecting. More follows faster objects, and takes longer. */
  framesPerSecond: number;
  /** Where it looks more often only in case objects are fast: the rate that serves slow ones better. */
  slowRate?: number;
  /** Where its detections have embeddings: how its authors track them. */
  tracker?: OnlineSettings;
  lens?: Lens;
  /**
   * Objects of every class, in the video's pixels, without duplicates. The result depends on the frame
   * alone. Calls come in frame order, two at a time, so that decoding overlaps inference.
   */
  detect(frame: number): Promise<Detection[]>;
  close(): Promise<void>;
}
