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

export interface ModelInfo {
  id: string;
  title: string;
  summary: string;
  licence: string;
  source: string;
  classes: string[];
  installed: boolean;
  /** Size of the download; 0 where there is none. */
  bytes: number;
}

/** How far a stage of a long job has come. `total` is 0 where that is not known. */
export interface Progress {
  stage: string;
  done: number;
  total: number;
  unit: "bytes" | "frames" | "boxes";
}
