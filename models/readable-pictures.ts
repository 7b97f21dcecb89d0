import type { Picture } from "../shared/video.ts";

/** The pictures that could be read, for samples of a video. A damaged frame is left to the run that reaches it. */
export const readablePictures = async (reads: Iterable<Promise<Picture>>): Promise<Picture[]> =>
  (await Promise.allSettled(reads)).flatMap((read) => (read.status === "fulfilled" ? [read.value] : []));
