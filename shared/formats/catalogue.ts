export const FORMAT_NAMES = [
  "mot",
  "mot-results",
  "cvat-mot",
  "cvat",
  "coco",
  "tao",
  "yolo",
  "kitti",
  "viame",
  "label-studio",
  "darklabel",
  "csv",
  "otb",
] as const;

export type FormatName = (typeof FORMAT_NAMES)[number];

export interface FormatFacts {
  title: string;
  /** What it is good for, in a few words. */
  use: string;
  /** How its file of boxes usually ends. Null where the format is always a folder or zip. */
  extension: string | null;
  /** Whether that one file can hold several videos. */
  manyVideos: boolean;
  /** Whether its layout has a place for the frames as images. */
  images: boolean;
  /** Whether it keeps a box's visibility, so that an estimate is worth making. */
  visibility: boolean;
}

type Room = "manyVideos" | "images" | "visibility";

const facts = (title: string, use: string, extension: string | null, ...room: Room[]): FormatFacts => ({
  title,
  use,
  extension,
  manyVideos: room.includes("manyVideos"),
  images: room.includes("images"),
  visibility: room.includes("visibility"),
});

export const FORMATS: Record<FormatName, FormatFacts> = {
  mot: facts("MOT ground truth", "TrackEval, MOT17, MOT20 and DanceTrack", ".txt", "images", "visibility"),
  "mot-results": facts("MOT results", "A tracker's output, to be scored", ".txt"),
  "cvat-mot": facts("CVAT's MOT 1.1", "Uploading to CVAT as MOT 1.1", ".txt", "images", "visibility"),
  cvat: facts("CVAT for video 1.1", "CVAT, with keyframes and attributes", ".xml", "images"),
  coco: facts("COCO-video", "MMTracking, MMDetection and pycocotools", ".json", "manyVideos", "images"),
  tao: facts("TAO", "The TAO benchmark and TrackEval", ".json", "manyVideos", "images"),
  yolo: facts("YOLO with track IDs", "A file for each frame, as Ultralytics saves tracks", null, "images"),
  kitti: facts("KITTI tracking", "The KITTI benchmark", ".txt", "images"),
  viame: facts("VIAME CSV", "VIAME and DIVE", ".csv", "images"),
  "label-studio": facts("Label Studio", "Label Studio, with keyframes", ".json", "manyVideos"),
  darklabel: facts("DarkLabel", "DarkLabel, with label names", ".csv"),
  csv: facts("CSV with timestamps", "Spreadsheets, pandas and R", ".csv", "manyVideos", "visibility"),
  otb: facts("OTB and GOT-10k", "Single-object trackers, with a file for each track", ".txt"),
};

/** How the files end that are worth offering for an import. */
export const ANNOTATION_EXTENSIONS = ["txt", "csv", "tsv", "xml", "json", "zip"];
