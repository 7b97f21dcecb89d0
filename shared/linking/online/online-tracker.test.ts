import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { testData, testWithData } from "../../../build/testing/test-data.ts";
import type { Detection } from "../../detection.ts";
import { toUnitLength } from "../embeddings.ts";
import { boxOf } from "./box-filter.ts";
import { OnlineTracker, type OnlineTrack } from "./online-tracker.ts";

interface Frame {
  frame: number;
  detections: { box: [number, number, number, number]; score: number; embedding: number[] }[];
  tracks: { id: number; tlwh: number[]; score: number }[];
  unconfirmedIds: number[];
  lostIds: number[];
}

interface Reference {
  frames: Frame[];
  finalState: { id: number; mean: number[]; covarianceDiagonal: number[]; embedding: number[] }[];
  idsAtFrameRate15: number[][];
}

const FAIRMOT = { threshold: 0.4, trustsFirstFrame: true };

const reference = () =>
  JSON.parse(readFileSync(testData("reference", "fairmot-dla34", "tracker.json"), "utf8")) as Reference;

const detectionsOf = ({ detections }: Frame): Detection[] =>
  detections.map(({ box: [x, y, right, bottom], score, embedding }) => ({
    x,
    y,
    width: right - x,
    height: bottom - y,
    score,
    label: "person",
    embedding: toUnitLength(Float32Array.from(embedding)),
  }));

const idsOf = (tracks: Pick<OnlineTrack, "id">[]) => tracks.map(({ id }) => id);
const near = (values: number[], digits: number) =>
  values.map((value): unknown => expect.closeTo(value, digits));

testWithData("gives the authors' identities, boxes and inner state on every frame", () => {
  const { frames, finalState } = reference();
  const tracker = new OnlineTracker(FAIRMOT, 30);
  for (const frame of frames) {
    const shown = tracker.step(detectionsOf(frame)).map(({ id, filter, score }) => {
      const { x, y, width, height } = boxOf(filter);
      return { id, tlwh: [x, y, width, height], score };
    });
    expect(shown, `frame ${frame.frame}`).toEqual(
      frame.tracks.map(({ id, tlwh, score }) => ({ id, tlwh: near(tlwh, 3), score })),
    );
    expect(idsOf(tracker.active.filter(({ confirmed }) => !confirmed))).toEqual(frame.unconfirmedIds);
    expect(idsOf(tracker.lost)).toEqual(frame.lostIds);
  }
  for (const { id, mean, covarianceDiagonal, embedding } of finalState) {
    const { filter, ...track } = [...tracker.active, ...tracker.lost].find((track) => track.id === id)!;
    const valuesOf = (...keys: (keyof (typeof filter)[0])[]) =>
      keys.flatMap((key) => filter.map((axis) => axis[key]));
    expect(valuesOf("position", "velocity")).toEqual(near(mean, 5));
    expect(valuesOf("positionVariance", "velocityVariance")).toEqual(near(covarianceDiagonal, 5));
    expect([...track.embedding]).toEqual(near(embedding, 5));
  }
});

testWithData("keeps lost tracks for fewer frames at a lower frame rate", () => {
  const { frames, idsAtFrameRate15 } = reference();
  const tracker = new OnlineTracker(FAIRMOT, 15);
  expect(frames.map((frame) => idsOf(tracker.step(detectionsOf(frame))))).toEqual(idsAtFrameRate15);
});

testWithData("shows nothing in the first frame with CSTrack's settings", () => {
  const tracker = new OnlineTracker({ threshold: 0.5, trustsFirstFrame: false }, 30);
  const shown = reference()
    .frames.slice(0, 2)
    .map((frame) => idsOf(tracker.step(detectionsOf(frame))));
  expect(shown).toEqual([[], [1, 2, 3, 4, 5, 6]]);
});
