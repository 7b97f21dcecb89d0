import { testWithData } from "../../build/testing/test-data.ts";
import type { Size } from "../../shared/box.ts";
import {
  boxOf,
  expectBox,
  expectCrop,
  noiseFrame,
  referenceJson,
  type RecordedCrop,
  type Row,
  type SeededFrame,
} from "../siamese/testing/reference.ts";
import { boxInFrame, cropAround, windowAround } from "./mixformer-geometry.ts";

interface Tracking {
  crops: (RecordedCrop & { frame: SeededFrame; box: Row; factor: number; size: number })[];
  mapBack: { frame: Size; previousBox: Row; factor: number; networkXyxy: Row; box: Row }[];
}

const tracking = () => referenceJson("mixformer", "tracking") as Tracking;

testWithData("crops are the authors', to the byte", () => {
  for (const { frame, box, factor, size, ...recorded } of tracking().crops)
    expectCrop(
      cropAround(noiseFrame(frame), boxOf(box), factor, size),
      windowAround(boxOf(box), factor),
      recorded,
    );
});

testWithData("corners map back to the authors' boxes", () => {
  for (const { frame, previousBox, factor, networkXyxy, box } of tracking().mapBack)
    expectBox(boxInFrame(networkXyxy, boxOf(previousBox), factor, frame), box, 1e-3);
});
