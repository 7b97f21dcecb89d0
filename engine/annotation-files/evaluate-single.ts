import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { otbReader, type FrameBoxes } from "../../shared/formats/otb/otb-lines.ts";
import { scoreSingleObject, type SingleObjectMetrics } from "../../shared/metrics/single-object.ts";
import { UserError } from "../../shared/user-error.ts";
import { feedText } from "./source.ts";

/** Some two million frames. */
const MAX_BYTES = 2 ** 26;

export async function readOtbFile(path: string): Promise<FrameBoxes> {
  const stats = await stat(path);
  if (stats.isDirectory())
    throw new UserError(`${path} is a folder. Name the file in it, such as groundtruth.txt.`);
  if (stats.size > MAX_BYTES)
    throw new UserError(`${path} is over the limit of 64 MB for one object's boxes. Is this the right file?`);
  return (await feedText(createReadStream(path), otbReader(path))).boxes;
}

export async function evaluateSingle(truthPath: string, boxesPath: string): Promise<SingleObjectMetrics> {
  const [truth, boxes] = [await readOtbFile(truthPath), await readOtbFile(boxesPath)];
  if (!truth.some(Boolean))
    throw new UserError(`${truthPath} has no box to score against. Is this the right file?`);
  if (boxes.length !== truth.length)
    throw new UserError(
      `${boxesPath} has ${boxes.length} lines, and ${truthPath} has ${truth.length}. Each needs one for every frame of the same video.`,
    );
  return scoreSingleObject(truth, boxes);
}
