import { area, iou, sharedArea } from "../../box.ts";
import { mean, median } from "../../linking/statistics.ts";
import { extentOf } from "../../project/track-facts.ts";
import { doubt, edgeCues, misses, sideCues, squash } from "./cues.ts";
import { framesIn, strideOf } from "../scene/sample.ts";
import { isScored, secondsBetween, type Glimpse, type Lane, type Scene } from "../scene/scene.ts";

/** The longer lane that a lane lies on most, with their mean overlap over all of the shorter. */
export function twinOf(lane: Lane): { twin: Lane; overlap: number } | undefined {
  const sums = new Map<Lane, number>();
  const isLonger = (other: Lane) =>
    (other.glimpses.length - lane.glimpses.length || lane.number - other.number) > 0;
  for (const { box, around } of lane.glimpses)
    for (const other of around) {
      const overlap = isLonger(other.lane) ? iou(box, other.box) : 0;
      if (overlap > 0) sums.set(other.lane, (sums.get(other.lane) ?? 0) + overlap);
    }
  const [best] = [...sums].sort((a, b) => b[1] - a[1]);
  return best && { twin: best[0], overlap: best[1] / lane.glimpses.length };
}

export const shapeOf = ({ box }: Glimpse) => Math.log(box.width / box.height);

const usuals = new WeakMap<Glimpse[], { doubt: number; shape: number }>();

/** Kept, since every lane of a crowd asks about the same looks. */
function usualAmong(look: Glimpse[]) {
  if (!usuals.has(look))
    usuals.set(look, { doubt: median(look.map(doubt)), shape: median(look.map(shapeOf)) });
  return usuals.get(look)!;
}

/** The logarithm of a box's height over that of the others that stand at about its level. */
function oddSize({ at, box }: Glimpse, { looks }: Scene): number {
  let [sum, weights] = [0, 0.1];
  for (const { box: other } of looks[at.look.index]!) {
    if (other === box) continue;
    const weight = 1 / (1 + ((4 * (other.y + other.height - box.y - box.height)) / box.height) ** 2);
    sum += weight * Math.log(box.height / other.height);
    weights += weight;
  }
  return sum / weights;
}

/** What speaks for a whole lane being on no object of its own. */
export function laneCues(lane: Lane, scene: Scene): number[] {
  const { glimpses } = lane;
  const [first, last] = [glimpses[0]!, glimpses.at(-1)!];
  const some = glimpses.filter((_, index) => index % Math.ceil(glimpses.length / 16) === 0);
  const average = (value: (glimpse: Glimpse, others: Glimpse[]) => number) =>
    mean(some.map((own) => value(own, scene.looks[own.at.look.index]!)));
  const mostShared = (share: (own: Glimpse, other: Glimpse) => number) =>
    average((own) =>
      own.around.reduce((most, other) => Math.max(most, other === own ? 0 : share(own, other)), 0),
    );
  const seconds = glimpses.length * scene.habits.stepSeconds;
  return [
    Math.log(Math.min(seconds, 8)),
    seconds / (secondsBetween(first, last) + scene.habits.stepSeconds),
    +isScored(first.box),
    3 * average(doubt),
    3 * Math.min(...some.map(doubt)),
    3 * average((own, others) => doubt(own) - usualAmong(others).doubt),
    2 * (twinOf(lane)?.overlap ?? 0),
    2 * mostShared((own, other) => sharedArea(own.box, other.box) / area(own.box)),
    2 * mostShared((own, other) => sharedArea(own.box, other.box) / area(other.box)),
    2 * mostShared((own, other) => iou(own.box, other.box)),
    squash(3 * average((own, others) => shapeOf(own) - usualAmong(others).shape)),
    squash(4 * average((own) => oddSize(own, scene))),
    squash(misses(first, last).apart),
    average(({ at }) => +at.atEdge),
    +(first.at.atEdge || first.at.look.index === 0) +
      +(last.at.atEdge || last.at.look.index === scene.looks.length - 1),
  ];
}

/** A track's start and end, where they lie in the scene and not at the video's, with what says that its object goes on. */
export function looseEndsOf({ track, glimpses }: Lane, scene: Scene) {
  const { video, habits } = scene;
  const { first, last } = extentOf(track);
  const margin = framesIn(0.5, video);
  const ends = [
    { way: "backward", sign: -1, inward: 1, glimpse: glimpses[0]!, frame: first },
    { way: "forward", sign: 1, inward: -1, glimpse: glimpses.at(-1)!, frame: last },
  ] as const;
  return ends
    .filter(({ glimpse, frame }) => Math.abs(glimpse.box.frame - frame) <= strideOf(video))
    .filter(({ frame }) => frame > margin && frame <= video.frames - margin)
    .map(({ way, sign, inward, glimpse, frame }) => {
      const { axes } = sign > 0 ? glimpse.past : glimpse.future;
      const cues = [
        ...sideCues(glimpse, inward, habits),
        ...edgeCues(glimpse, sign, scene),
        squash(2 * Math.hypot(axes[0]!.velocity, axes[1]!.velocity)),
        +isScored(glimpse.box),
      ];
      return { way, glimpse, frame, cues };
    });
}
