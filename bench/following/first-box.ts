import { spread, timed } from "../timing.ts";
import { CLIPS, readClip, withFollower } from "./clips.ts";

/** From the request to the first box, with the model loaded, on frames and boxes that it has not seen. */
export async function benchFirstBox(): Promise<void> {
  const times: number[] = [];
  for (const name of CLIPS) {
    const { video, truth } = await readClip(name);
    await withFollower(video, async (follow) => {
      for (const share of [0.1, 0.7, 0.4]) {
        const start = truth[Math.floor(share * truth.length)]!;
        times.push(await timed(() => follow([{ object: 1, start, last: start.frame + 1, memories: [] }])));
      }
    });
  }
  console.log(`Median / 95th percentile / worst: ${spread(times)} ms`);
}
