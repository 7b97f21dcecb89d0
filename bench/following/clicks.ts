import { centre, iou, type Box } from "../../shared/box.ts";
import { mean } from "../../shared/linking/statistics.ts";
import { spread, timed } from "../timing.ts";
import { CLIPS, readClip, withFollower } from "./clips.ts";

/** Where in each clip an object is boxed. */
const SHARES = [0.05, 0.25, 0.45, 0.65, 0.85];

const loosened = ({ x, y, width, height }: Box): Box => ({
  x: x - 0.2 * width,
  y: y - 0.1 * height,
  width: 1.35 * width,
  height: 1.3 * height,
});

/** The overlap with the true box of what a click in its middle gives, and of what a loose box gives. */
export async function benchClicks(): Promise<void> {
  for (const [gesture, hintOf] of Object.entries({ Click: centre, "Loose box": loosened })) {
    const [overlaps, times]: [number[], number[]] = [[], []];
    for (const name of CLIPS) {
      const { video, truth } = await readClip(name);
      await withFollower(video, async (_, outline) => {
        for (const box of SHARES.map((share) => truth[Math.floor(share * truth.length)]!)) {
          const took = await timed(async () => {
            const found = await outline(box.frame, hintOf(box));
            overlaps.push(found ? iou(found, box) : 0);
          });
          times.push(took);
        }
      });
    }
    const good = overlaps.filter((overlap) => overlap > 0.5).length;
    console.log(
      `${gesture}: mean IoU ${mean(overlaps).toFixed(2)}, ${good} of ${overlaps.length} above 0.5. Median / 95th percentile / worst: ${spread(times)} ms`,
    );
  }
}
