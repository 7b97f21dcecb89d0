import fc from "fast-check";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../build/testing/test-data.ts";
import type { Edit } from "../../shared/edits/edit.ts";
import { frameBoxes } from "../../shared/project/frame-boxes.ts";
import { byKey, type RecordSet } from "../../shared/project/record-set.ts";
import { ALL_FRAMES, fromFrame, rangeAt, upToFrame } from "../../shared/range.ts";
import { UserError } from "../../shared/user-error.ts";
import { projectWithSequence } from "../testing/test-engine.ts";

/** Long enough for several chunks a track. */
const FRAMES = 600;

const frame = fc.oneof(fc.integer({ min: 1, max: FRAMES }), fc.integer({ min: 195, max: 205 }));
const range = fc.oneof(
  fc.constant(ALL_FRAMES),
  frame.map(fromFrame),
  frame.map(upToFrame),
  fc.tuple(frame, frame).map(([a, b]) => ({ first: Math.min(a, b), last: Math.max(a, b) })),
);
const coordinate = fc.integer({ min: -3000, max: 65_000 }).map((hundredths) => hundredths / 100);
const side = fc.integer({ min: 1, max: 200 });
const dice = fc.record({
  kind: fc.nat({ max: 1000 }),
  a: fc.nat(50),
  b: fc.nat(50),
  on: fc.boolean(),
  frame,
  range,
  box: fc.record({ x: coordinate, y: coordinate, width: side, height: side }),
});
type Dice = typeof dice extends fc.Arbitrary<infer Value> ? Value : never;

function editFor(
  { kind, a, b, on, frame, range, box }: Dice,
  records: RecordSet,
  video: number,
): Edit | "undo" | "redo" {
  const all = records.all("track").sort((one, other) => one.key - other.key);
  const draw: Edit = { type: "draw", video, label: null, frame, box };
  if (all.length === 0) return draw;
  const [{ key: track, spans, label }, { key: other }] = [all[a % all.length], all[b % all.length]];
  const end = on ? "first" : "last";
  const edits: ReturnType<typeof editFor>[] = [
    draw,
    { type: "setBox", track, frame, box },
    { type: "setBox", track, frame, box, thisFrameOnly: on },
    { type: "swap", tracks: [track, other], range },
    { type: "split", track, frame },
    { type: "merge", tracks: [track, other] },
    { type: "setId", track, id: b % 8, range },
    { type: "delete", tracks: [track], range },
    { type: "outside", track, frame },
    { type: "moveEnd", track, end, from: spans[b % spans.length][end], to: frame },
    { type: "fillGap", track, frame: spans[0].last + 1 },
    { type: "setProperties", tracks: [track], range, properties: { ignore: on, visibility: 0.5 } },
    { type: "setAttribute", tracks: [track], range, name: "pose", value: b },
    { type: "checkTracks", tracks: [track], range, on },
    { type: "saveLabel", key: label, name: "person", clipped: on, extent: b % 2 ? "whole" : "visible" },
    "undo",
    "redo",
  ];
  return edits[kind % edits.length];
}

const contentOf = (records: RecordSet) =>
  JSON.parse(JSON.stringify(records.asChanges().sort((a, b) => a.key - b.key)));

function expectSound(records: RecordSet) {
  const tracks = records.all("track");
  expect(new Set(tracks.map(({ id }) => id)).size, "one track for each ID").toBe(tracks.length);
  for (const { spans, chunks } of tracks) {
    const faults = [
      spans.length === 0,
      spans.some((span, index) => index > 0 && span.first <= spans[index - 1].last + 1),
      spans.some(
        (span) =>
          !chunks.some(({ first }) => first === span.first) || !chunks.some(({ last }) => last === span.last),
      ),
      chunks.some((chunk, index) => index > 0 && chunk.first <= chunks[index - 1].last),
      chunks.some(({ first, last }) => !(rangeAt(spans, first)?.last >= last)),
    ];
    expect(faults, JSON.stringify({ spans, chunks })).not.toContain(true);
  }
}

test("after random edits no frame holds an ID twice, stage and export agree, reopening changes nothing, and undo restores the start", async () => {
  const made = new Set<string>();
  const property = fc.asyncProperty(fc.array(dice, { minLength: 25, maxLength: 40 }), async (throws) => {
    const folder = scratchFolder();
    const { engine, path, video } = await projectWithSequence(folder, FRAMES);
    const results = [1, 2, 3].flatMap((id) =>
      Array.from(
        { length: 450 },
        (_, step) => `${id * 40 + step},${id},${step},${id * 90},30,60,0.8,-1,-1,-1\n`,
      ),
    );
    writeFileSync(join(folder, "start.txt"), results.join(""));
    const start = contentOf(engine.window.records);
    await engine.importFile({ path: join(folder, "start.txt"), video, format: "mot-results" });

    for (const thrown of throws) {
      const edit = editFor(thrown, engine.window.records, video);
      const before = contentOf(engine.window.records);
      try {
        let result = typeof edit === "string" ? await engine[edit]() : await engine.edit(edit);
        while (result && "question" in result) result = await engine.edit(result.choices[+thrown.on].edit);
        made.add(typeof edit === "string" ? edit : edit.type);
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        expect(contentOf(engine.window.records), "a refused edit changes nothing").toEqual(before);
      }
      expectSound(engine.window.records);
    }

    const { records } = engine.window;
    const context = {
      video: records.get("video", video),
      labels: byKey(records.all("label")),
      read: await engine.loadChunks(),
    };
    const tracks = records.all("track").sort((a, b) => a.id - b.id);
    const staged = Array.from({ length: FRAMES }, (_, index) => frameBoxes(context, tracks, index + 1))
      .flat()
      .map(({ track, box }) => [
        box.frame,
        track.id,
        box.x + 1,
        box.y + 1,
        box.width,
        box.height,
        box.ignore ? 0 : 1,
      ]);

    await engine.closeProject();
    await engine.openProject({ path, create: false });
    expect(contentOf(engine.window.records)).toEqual(contentOf(records));

    await engine.exportFiles({ format: "mot", out: join(folder, "gt.txt"), force: false });
    const exported = readFileSync(join(folder, "gt.txt"), "utf8")
      .split("\n")
      .slice(0, -1)
      .map((line) => line.split(",").map(Number));
    expect(new Set(exported.map(([frame, id]) => `${frame} ${id}`)).size).toBe(exported.length);
    expect(exported).toHaveLength(staged.length);
    expect(
      staged.filter((box, index) =>
        box.some((value, column) => !(Math.abs(value - exported[index][column]) <= 0.01)),
      ),
    ).toEqual([]);

    while (await engine.undo());
    expect(contentOf(engine.window.records)).toEqual(start);
    await engine.close();
  });
  await fc.assert(property, { seed: 7, numRuns: 20 });
  expect(made.size, "every kind of edit was really made").toBe(16);
});
