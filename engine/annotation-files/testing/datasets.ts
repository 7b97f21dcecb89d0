import fc from "fast-check";
import { mix, rounded } from "../../../shared/box.ts";
import type { Dataset, LabelledRow, OutSequence } from "../../../shared/formats/annotations.ts";
import { row } from "../../../shared/formats/testing/rows.ts";
import type { Attribute } from "../../../shared/project/records.ts";

export const HOSTILE = [
  "=cmd()",
  "a,b",
  "<b>&amp;",
  "../x",
  'say "hi"',
  "'quoted'",
  "vélo 自転車",
  "__proto__",
  "#1; -2",
  "(poly) 1",
];

export type TestDataset = Dataset & { sequences: (OutSequence & { rows: LabelledRow[] })[] };

const FRAMES = 12;
const ATTRIBUTES: Attribute[] = [
  { name: "mood", type: "text", choices: [], changesOverTime: true },
  { name: "speed", type: "number", choices: [], changesOverTime: true },
  { name: "tagged", type: "flag", choices: [], changesOverTime: false },
];

const pixel = (min: number, max: number) =>
  fc.oneof(
    fc.integer({ min, max }),
    fc.integer({ min: min * 100, max: max * 100 }).map((value) => value / 100),
    fc.integer({ min: min * 1e6, max: max * 1e6 }).map((value) => value / 1e6),
  );
const box = fc.record({
  x: pixel(-40, 1900),
  y: pixel(-40, 1000),
  width: pixel(1, 400),
  height: pixel(1, 400),
});
const share = fc.integer({ min: 0, max: 999 }).map((value) => value / 1000);

const state = fc.record({
  box,
  ignore: fc.nat(4).map((draw) => draw === 0),
  occluded: fc.constantFrom(true, undefined),
  visibility: fc.oneof(share, fc.constantFrom(null, -1, 1)),
  score: share,
  mood: fc.option(fc.constantFrom(...HOSTILE)),
  speed: fc.integer({ min: -99, max: 99 }),
  /** Whether the frames up to the next are filled with interpolated boxes. */
  joined: fc.boolean(),
  relabelled: fc.nat(9).map((draw) => draw === 0),
});

const track = fc.record({
  id: fc.oneof(fc.nat(20), fc.nat(2 ** 31)),
  label: fc.nat(),
  tagged: fc.option(fc.boolean()),
  states: fc.uniqueArray(fc.tuple(fc.integer({ min: 1, max: FRAMES }), state), {
    selector: ([frame]) => frame,
    minLength: 1,
    maxLength: 5,
  }),
});

/** Small datasets with gaps, keyframes, odd IDs, changes of label, and labels that are not kind to a file. */
export const datasets: fc.Arbitrary<TestDataset> = fc
  .record({
    names: fc.uniqueArray(fc.constantFrom("person", "car", "static person", ...HOSTILE), {
      minLength: 1,
      maxLength: 4,
    }),
    classes: fc.uniqueArray(fc.integer({ min: 1, max: 15 }), { minLength: 4, maxLength: 4 }),
    scored: fc.boolean(),
    videos: fc.array(fc.uniqueArray(track, { selector: ({ id }) => id, minLength: 1, maxLength: 4 }), {
      minLength: 1,
      maxLength: 2,
    }),
  })
  .map(({ names, classes, scored, videos }) => {
    const labels = names.map((name, index) => ({ name, motClass: classes[index]!, attributes: ATTRIBUTES }));
    const sequences = videos.map((tracks, index) => {
      const rows = tracks.flatMap(({ id, label, states }) => {
        const keyframes = states
          .toSorted(([a], [b]) => a - b)
          .map(([frame, { box, mood, speed, score, joined, relabelled, ...flags }]) => {
            const { name, motClass } = labels[(label + +relabelled) % labels.length]!;
            const attributes =
              mood === null
                ? undefined
                : [
                    { name: "mood", value: mood },
                    { name: "speed", value: speed / 4 },
                  ];
            const fields = { frame, id, ...box, ...flags, label: name, motClass, attributes, keyframe: true };
            return { joined, row: row({ ...fields, score: scored ? score : null }) as LabelledRow };
          });
        return keyframes.flatMap(({ row: from, joined }, at) => {
          const to = keyframes[at + 1]?.row;
          const gap = to && joined ? to.frame - from.frame : 1;
          return Array.from({ length: gap }, (_, step) =>
            step === 0
              ? from
              : {
                  ...from,
                  ...rounded(mix(from, to!, step / gap)),
                  frame: from.frame + step,
                  keyframe: false,
                },
          );
        });
      });
      const trackAttributes = new Map(
        tracks.flatMap(({ id, tagged }) =>
          tagged === null ? [] : [[id, [{ name: "tagged", value: tagged }]] as const],
        ),
      );
      rows.sort((a, b) => a.frame - b.frame || a.id! - b.id!);
      return {
        name: `caméra ${index + 1}`,
        frames: FRAMES,
        width: 1920,
        height: 1080,
        fps: 25,
        rows,
        trackAttributes,
      };
    });
    return { labels, sequences };
  });
