import { iou, mix, type Box } from "../../shared/box.ts";
import { mean } from "../../shared/linking/statistics.ts";
import type { Anchor } from "../../shared/project/records.ts";
import { CLIPS, readClip, withFollower } from "./clips.ts";

const WANTED_IOU = 0.8;

/** Boxes for the frames between each pair of keyframes. */
type Fill = (pairs: [Anchor, Anchor][], keyframes: Anchor[]) => Promise<Anchor[]>;

/** Begins with the first and last frames, and makes the worst frame a keyframe until the mean IoU is enough. */
async function keyframesNeeded(truth: Anchor[], fill: Fill): Promise<number> {
  const keyframes = [truth[0]!, truth.at(-1)!];
  const boxes = new Map<number, Box>(keyframes.map((keyframe) => [keyframe.frame, keyframe]));
  for (let pairs = [[keyframes[0], keyframes[1]]] as [Anchor, Anchor][]; ;) {
    for (const box of await fill(pairs, keyframes)) boxes.set(box.frame, box);
    const overlaps = truth.map((box) => iou(box, boxes.get(box.frame)!));
    if (mean(overlaps) >= WANTED_IOU) return keyframes.length;
    const worst = truth[overlaps.indexOf(Math.min(...overlaps))]!;
    const at = keyframes.findIndex(({ frame }) => frame > worst.frame);
    pairs = [
      [keyframes[at - 1]!, worst],
      [worst, keyframes[at]!],
    ];
    keyframes.splice(at, 0, worst);
    boxes.set(worst.frame, worst);
  }
}

const straightLine = ([start, end]: [Anchor, Anchor]): Anchor[] =>
  Array.from({ length: end.frame - start.frame - 1 }, (_, index) => ({
    ...mix(start, end, (index + 1) / (end.frame - start.frame)),
    frame: start.frame + index + 1,
  }));

export async function benchKeyframes(): Promise<void> {
  console.log("| Clip | Keyframes, following | Keyframes, interpolating |\n|---|--:|--:|");
  for (const name of CLIPS) {
    const { video, truth } = await readClip(name);
    const linear = await keyframesNeeded(truth, (pairs) => Promise.resolve(pairs.flatMap(straightLine)));
    const followed = await withFollower(video, (follow) =>
      keyframesNeeded(truth, async (pairs, memories) => {
        const results = await follow(
          pairs.map(([start, end]) => ({ object: 1, start, last: end.frame, end, memories })),
        );
        return results.flatMap(({ boxes }) => boxes);
      }),
    );
    console.log(`| ${name} | ${followed} | ${linear} |`);
  }
}
