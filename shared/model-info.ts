export const PRESETS = ["fast", "balanced", "best"] as const;
export type Preset = (typeof PRESETS)[number];

export const DEVICE_CHOICES = ["auto", "cpu", "gpu"] as const;
export type DeviceChoice = (typeof DEVICE_CHOICES)[number];

/** Where a network really runs. */
export interface Device {
  kind: "cpu" | "gpu";
  /** The back end, such as "WebGPU". */
  name: string;
}

/** A detector finds every object for auto-track. A follower tracks one from its box. Learning builds on a trunk. */
export type ModelJob = "detect" | "follow" | "learn";

export interface ModelInfo {
  id: string;
  job: ModelJob;
  title: string;
  summary: string;
  licence: string;
  source: string;
  classes: string[];
  installed: boolean;
  /** Size of the download; 0 where there is none. */
  bytes: number;
  /** For a model that cannot be downloaded: where its file is fetched by hand. */
  howToGet: string | null;
  /** Whether it has a file on this computer to delete. */
  removable: boolean;
  /** Whether Trackbench trained it on someone's own frames. */
  learned: boolean;
}

/** How far a stage of a long job has come. `total` is 0 where that is not known. */
export interface Progress {
  stage: string;
  done: number;
  total: number;
  unit: "bytes" | "frames" | "boxes" | "pictures" | "steps";
}
