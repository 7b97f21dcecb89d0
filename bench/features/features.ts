export const FEATURES = {
  open: "Open the video",
  track: "Auto-track with `motion`",
  review: "Rank its doubts, pictures read",
  score: "Score it against ground truth",
  follow: "Follow for a seventh of the video",
  import: "Import ground truth",
  export: "Export MOT",
  images: "Export MOT with images",
  film: "Export an MP4",
  learn: "Learn from five frames",
};

/** Does the work, and notes how long it took. */
export type Timer = (feature: keyof typeof FEATURES, work: () => unknown) => Promise<void>;

/** An empty folder with a link to the video, and a home with the models but no caches. */
export interface Desk {
  folder: string;
  home: string;
  video: string;
}
