import { testData } from "../../build/testing/paths.ts";
import { area, clip, iou, sharedArea, type Size } from "../../shared/box.ts";
import type { LinkedBox } from "../../shared/detection.ts";
import { mean } from "../../shared/linking/statistics.ts";
import type { Anchor } from "../../shared/project/records.ts";
import { readObjects, withFollower } from "./clips.ts";

const SEQUENCES = [
  { name: "TUD-Stadtmitte", file: "video.mp4", width: 640, height: 480, fps: 25 },
  { name: "PETS09-S2L1", file: "vtest.avi", width: 768, height: 576, fps: 7 },
];
/** All of the first sequence, and the crowding behind the signpost in the second. */
const LAST_FRAME = 230;
/** A person starts where no more than this share of the box is behind another's. */
const COVERED = 0.15;
/** A bridged stretch of this many seconds counts as a hiding. */
const HIDING_SECONDS = 0.25;

/** From where an annotator would start: inside the picture, and with nobody in front. */
function fromClearView(person: Anchor[], everyone: Anchor[], { width }: Size): Anchor[] {
  const isInFront = (other: Anchor, box: Anchor) =>
    other.frame === box.frame &&
    other.y + other.height > box.y + box.height &&
    sharedArea(other, box) > COVERED * area(box);
  const first = person.findIndex(
    (box) => box.x > 2 && box.x + box.width < width - 2 && !everyone.some((other) => isInFront(other, box)),
  );
  return first < 0 ? [] : person.slice(first);
}

/** The first box after each bridged stretch of at least so many frames. */
const returns = (boxes: LinkedBox[], frames: number) =>
  boxes.filter(
    (box, at) => !box.bridged && at >= frames && boxes.slice(at - frames, at).every(({ bridged }) => bridged),
  );

/** Everyone in a street scene is followed together, from one box each, under a label for whole objects. */
export async function benchOcclusions(): Promise<void> {
  console.log(
    "| Sequence | People | Mean IoU | Boxes on another person | On the background | Returns from hiding | On the right person | Right to the end |\n|---|--:|--:|--:|--:|--:|--:|--:|",
  );
  for (const { name, file, ...stage } of SEQUENCES) {
    const objects = (await readObjects(name)).map((boxes) =>
      boxes.filter(({ frame }) => frame <= LAST_FRAME),
    );
    const everyone = objects.flat();
    const people = objects
      .map((person) => fromClearView(person, everyone, stage))
      .filter(({ length }) => length > 1);
    const tasks = people.map((person, object) => ({
      object,
      start: person[0]!,
      last: person.at(-1)!.frame,
      memories: [],
      wholeIn: stage,
    }));
    const results = await withFollower(testData("data/mot", name, file), (follow) => follow(tasks));

    const overlaps: number[] = [];
    let [seen, onAnother, onNothing, returned, rightly, toTheEnd] = [0, 0, 0, 0, 0, 0];
    for (const [index, person] of people.entries()) {
      const { boxes } = results[index]!;
      const [truth, found] = [person, boxes].map((all) => new Map(all.map((box) => [box.frame, box])));
      const overlapAt = ({ frame }: Anchor) => {
        const [a, b] = [truth!, found!].map((all) => all.has(frame) && clip(all.get(frame)!, stage));
        return a && b ? iou(a, b) : 0;
      };
      overlaps.push(...person.slice(1).map(overlapAt));
      for (const box of boxes.filter(({ bridged }) => !bridged)) {
        seen++;
        if (overlapAt(box) > 0.1) continue;
        if (everyone.some((other) => other.frame === box.frame && iou(other, box) > 0.3)) onAnother++;
        else onNothing++;
      }
      const back = returns(boxes, Math.ceil(HIDING_SECONDS * stage.fps));
      returned += back.length;
      rightly += back.filter((box) => overlapAt(box) > 0.3).length;
      toTheEnd += Number(mean(person.slice(-stage.fps).map(overlapAt)) > 0.3);
    }
    const percent = (count: number) => `${((100 * count) / seen).toFixed(1)}%`;
    const cells = [
      mean(overlaps).toFixed(2),
      percent(onAnother),
      percent(onNothing),
      returned,
      rightly,
      toTheEnd,
    ];
    console.log(`| ${[name, people.length, ...cells].join(" | ")} |`);
  }
}
