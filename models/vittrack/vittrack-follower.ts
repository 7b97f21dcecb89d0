import { area, centre, clip, contains, type Box } from "../../shared/box.ts";
import type { Picture } from "../../shared/video.ts";
import type { ModelFile } from "../catalogue.ts";
import { crop } from "../crop.ts";
import type { Follower, Sighting } from "../follower.ts";
import type { Tensor } from "../graph/tensor.ts";
import { IMAGENET_PLANES } from "../onnx-detector/layout.ts";
import { pictureInput } from "../onnx-detector/picture-input.ts";
import type { FollowerOptions } from "../open-follower.ts";
import { openNetwork } from "../runtime/network.ts";
import { openSession } from "../runtime/session.ts";
import { centreWithin, outOfWindow, squareOn } from "../search-window.ts";
import { readModelFile } from "../store/read-model-file.ts";

/** Each window's side in sizes of the object, and in the network's pixels. */
const TEMPLATE = { factor: 2, size: 128 };
const SEARCH = { factor: 4, size: 256 };
const CELLS = 16;
/** OpenCV's limit. */
const LOST_BELOW = 0.2;
/** A lost object has to be seen more clearly than that, or the wider search would settle on the background. */
const RETURNS_ABOVE = 0.4;

type Output = "output1" | "output2" | "output3";

const hann = (cell: number) => 0.5 * (1 - Math.cos((2 * Math.PI * (cell + 1)) / (CELLS + 1)));

/** How much wider the search is after the object has been missed on so many frames. */
const widening = (missed: number): number => Math.min(1 + 0.25 * missed, 2.5);

function planesOf(picture: Picture, window: Box, size: number): Tensor {
  const whole = { x: 0, y: 0, width: size, height: size };
  const cropped = crop(picture, window, whole, { fill: [0, 0, 0], sampling: "area" });
  return pictureInput(cropped, whole, whole, IMAGENET_PLANES);
}

/** The best cell's box that is not centred on a taken place. Cells near the middle are preferred. */
function peak(maps: Record<Output, Tensor>, window: Box, taken: readonly Box[]): Omit<Sighting, "found"> {
  const [scores, sizes, offsets] = [maps.output1.data, maps.output2.data, maps.output3.data];
  let best = { box: window, score: 0 };
  for (const [cell, raw] of scores.entries()) {
    const [column, row] = [cell % CELLS, Math.floor(cell / CELLS)];
    const score = raw * hann(column) * hann(row);
    if (score <= best.score) continue;
    const [width, height] = [sizes[cell]!, sizes[scores.length + cell]!];
    const x = (column + offsets[cell]!) / CELLS - width / 2;
    const y = (row + offsets[scores.length + cell]!) / CELLS - height / 2;
    const box = outOfWindow({ x, y, width, height }, window, 1);
    if (!taken.some((other) => contains(other, centre(box)))) best = { box, score };
  }
  return best;
}

export async function openVittrackFollower(model: ModelFile, options: FollowerOptions): Promise<Follower> {
  const { video, searchFactor = SEARCH.factor } = options;
  const file = await readModelFile(model);
  const network = await openNetwork<Output>((backend) => openSession(file, backend), options);
  const windowOn = (box: Box, factor: number) =>
    squareOn(centreWithin(box, video.info), Math.max(factor * Math.sqrt(area(box)), CELLS));

  return {
    get device() {
      return network.device;
    },
    async begin(start) {
      const picture = await video.read(start.frame);
      const template = planesOf(picture, windowOn(start, TEMPLATE.factor), TEMPLATE.size);
      let state = { box: start as Box, missed: 0 };
      let choose: (taken: readonly Box[]) => Sighting;
      return {
        async step(frame) {
          const before = state;
          const window = windowOn(before.box, searchFactor * widening(before.missed));
          const search = planesOf(await video.read(frame), window, SEARCH.size);
          const maps = await network.run({ template, search });
          choose = (taken) => {
            const { box, score } = peak(maps, window, taken);
            const visible = clip(box, video.info);
            const found = visible !== null && score > (before.missed ? RETURNS_ABOVE : LOST_BELOW);
            state = found ? { box: visible, missed: 0 } : { ...before, missed: before.missed + 1 };
            return { box: visible ?? before.box, score, found };
          };
          return choose([]);
        },
        stepAgain: (taken) => Promise.resolve(choose(taken)),
      };
    },
    close: () => network.close(),
  };
}
