import { join } from "node:path";
import { testData } from "../../build/testing/paths.ts";
import { scoreTracks } from "../../engine/tracking/testing/score-tracks.ts";
import { iou } from "../../shared/box.ts";
import type { LinkedBox } from "../../shared/detection.ts";
import type { Anchor } from "../../shared/project/records.ts";
import { readObjects, withFollower } from "./clips.ts";

const SEQUENCE = "zebrafish-larvae-01";
const MOST_CORRECTIONS = 8;
const WANTED_IDF1 = 0.9;

interface Fish {
  truth: Anchor[];
  keyframes: Anchor[];
  boxes: Map<number, LinkedBox>;
}

/** The first frame and the length of the longest run of frames on which the box is not on the fish. */
function longestMiss({ truth, boxes }: Fish) {
  let [longest, length] = [{ first: truth[0]!, length: 0 }, 0];
  for (const [index, box] of truth.entries()) {
    length = boxes.has(box.frame) && iou(box, boxes.get(box.frame)!) >= 0.5 ? 0 : length + 1;
    if (length > longest.length) longest = { first: truth[index - length + 1]!, length };
  }
  return longest;
}

/** Four look-alikes from one box each. A correction redraws the box where the longest miss begins, and follows on. */
export async function benchCorrections(): Promise<void> {
  const folder = testData("data/mot", SEQUENCE);
  const school = (await readObjects(SEQUENCE)).map((truth): Fish => ({
    truth,
    keyframes: [],
    boxes: new Map(),
  }));

  await withFollower(join(folder, "video.mp4"), async (follow) => {
    async function followFrom(starts: [Fish, Anchor][]): Promise<void> {
      const tasks = starts.map(([fish, start]) => {
        const end = fish.keyframes
          .filter(({ frame }) => frame > start.frame)
          .sort((a, b) => a.frame - b.frame)[0];
        return {
          object: school.indexOf(fish),
          start,
          last: (end ?? fish.truth.at(-1)!).frame,
          end,
          memories: fish.keyframes,
        };
      });
      for (const [index, { boxes }] of (await follow(tasks)).entries()) {
        const [[fish, start], { last }] = [starts[index]!, tasks[index]!];
        fish.keyframes.push(start);
        for (let frame = start.frame; frame <= last; frame++) fish.boxes.delete(frame);
        for (const box of [...boxes, ...fish.keyframes])
          fish.boxes.set(box.frame, { score: 1, bridged: false, ...box });
      }
    }

    await followFrom(school.map((fish) => [fish, fish.truth[0]!]));
    for (let corrections = 0; ; corrections++) {
      const { IDF1 } = await scoreTracks(
        school.map(({ boxes }) => ({ label: "fish", boxes: [...boxes.values()] })),
        folder,
      );
      console.log(`IDF1 ${(100 * IDF1).toFixed(1)} after ${corrections} corrections`);
      if (IDF1 >= WANTED_IDF1 || corrections === MOST_CORRECTIONS) return;
      const worst = school.reduce((a, b) => (longestMiss(b).length > longestMiss(a).length ? b : a));
      await followFrom([[worst, longestMiss(worst).first]]);
    }
  });
}
