import { FORMAT_NAMES, FORMATS, type FormatFacts, type FormatName } from "../formats/catalogue.ts";

/** These are made from the pictures, and cannot be imported again. */
const PICTURE_FORMAT_NAMES = ["labels-with-ids", "reid", "mp4"] as const;
export type PictureFormat = (typeof PICTURE_FORMAT_NAMES)[number];

export const EXPORT_FORMAT_NAMES = [...FORMAT_NAMES, ...PICTURE_FORMAT_NAMES] as const;
export type ExportFormat = FormatName | PictureFormat;

export const isPictureFormat = (format: ExportFormat): format is PictureFormat => !(format in FORMATS);

const facts = (title: string, use: string, extension: string | null = null): FormatFacts => ({
  title,
  use,
  extension,
  manyVideos: false,
  images: false,
  visibility: false,
});

export const EXPORT_FORMATS: Record<ExportFormat, FormatFacts> = {
  ...FORMATS,
  "labels-with-ids": facts(
    "FairMOT and CSTrack training set",
    "Images with labels_with_ids, and the lists that name them",
  ),
  reid: { ...facts("Re-identification crops", "A folder of crops for each identity"), visibility: true },
  mp4: facts("MP4 with boxes and IDs", "Showing the result in any player", ".mp4"),
};

export const SPLITS = ["train", "val", "test"] as const;
export type Split = (typeof SPLITS)[number];
