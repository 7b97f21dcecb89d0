import { onTestFinished } from "vitest";
import { testData } from "../../build/testing/paths.ts";
import { openVideo } from "../../engine/video/open-video.ts";

/** A video of the data folder, closed when the calling test ends. */
export async function openTestVideo(path = "TUD-Stadtmitte/video.mp4") {
  const video = await openVideo(testData("data/mot", path));
  onTestFinished(() => video.close());
  return video;
}
