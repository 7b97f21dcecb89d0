import { openVideo } from "../../engine/video/open-video.ts";
import { runTransformersSam2, STOCK_SIZE } from "../../models/sam2/testing/transformers-sam2.ts";
import { timed } from "../timing.ts";
import { CLIPS, readClip, withFollower } from "./clips.ts";

/** Stock SAM 2.1 slows down until its memory is full, which it is on this frame. */
const STOCK_FRAMES = 8;

/**
 * Side by side with `transformers`, both with the model loaded. Its time is the same on any footage, so it runs on
 * the first clip alone. Only our time includes decoding.
 */
export async function benchAgainstStock(): Promise<void> {
  const { video, truth } = await readClip(CLIPS[0]!);
  const start = truth[0]!;
  const opened = await openVideo(video);
  const pictures = await Promise.all(
    truth.slice(0, STOCK_FRAMES).map(({ frame }) => opened.read(frame, STOCK_SIZE)),
  );
  await opened.close();
  const [across, down] = [STOCK_SIZE.width / opened.info.width, STOCK_SIZE.height / opened.info.height];
  const box = {
    x: start.x * across,
    y: start.y * down,
    width: start.width * across,
    height: start.height * down,
  };
  const stock = 1000 * runTransformersSam2(pictures, box).seconds.at(-1)!;
  console.log(
    `Stock: ${stock.toFixed(0)} ms a frame\n\n| Clip | ms a frame | Times as fast |\n|---|--:|--:|`,
  );
  const print = (name: string, ours: number) =>
    console.log(`| ${name} | ${ours.toFixed(0)} | ${(stock / ours).toFixed(0)} |`);
  let [frames, milliseconds] = [0, 0];
  for (const name of CLIPS) {
    const clip = await readClip(name);
    const task = { object: 1, start: clip.truth[0]!, last: clip.truth.length, memories: [] };
    const took = await withFollower(clip.video, (follow) => timed(() => follow([task])));
    print(name, took / task.last);
    [frames, milliseconds] = [frames + task.last, milliseconds + took];
  }
  print("All", milliseconds / frames);
}
