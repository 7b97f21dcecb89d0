import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { describeWithData, testData } from "../../build/testing/test-data.ts";
import { asObject } from "../../shared/formats/text/json-values.ts";
import { read } from "./testing/files.ts";

const path = (name: string) => testData("data/formats", name);
const json = (name: string) => JSON.parse(readFileSync(path(name), "utf8"));
const near = (value: number, digits = 6) => expect.closeTo(value, digits);

describeWithData("other tools' files", () => {
  test.each(["cvat-mot", "cvat-mot/gt/gt.txt"])("%s", async (name) => {
    const { format, rows, sequence, labels } = await read(path(name));
    expect(format).toBe("cvat-mot");
    expect(sequence).toMatchObject({ name: "Test", frames: 1, width: 16, height: 16, fps: 10 });
    expect(rows).toMatchObject([
      { frame: 1, id: null, x: 0, y: 4, width: 4, height: 8, label: "label_2", motClass: 3, visibility: 1 },
    ]);
    expect(labels).toHaveLength(10);
  });

  test.each(["cvat-video", "cvat-video/annotations.xml"])("%s", async (name) => {
    const { format, rows, sequence, labels, skipped, notes } = await read(path(name));
    expect(format).toBe("cvat");
    expect(sequence).toMatchObject({ name: "t", frames: 20, width: 25, height: 20 });
    expect(rows).toMatchObject([
      { frame: 11, id: 0, x: 3, y: 4, width: 7, height: 1, label: "II", occluded: true },
    ]);
    expect(labels.map(({ name }) => name)).toEqual(["klhg", "z U k", "II"]);
    expect(labels[0]!.attributes).toEqual([
      { name: "hgl", type: "choice", choices: ["jk", "hgkf"], changesOverTime: true },
    ]);
    expect(Object.fromEntries(skipped)).toEqual({ points: 1, polyline: 1 });
    expect(notes.join()).toContain("points (1), polyline (1)");
  });

  test("COCO-video", async () => {
    const { format, rows, sequence } = await read(path("coco-video/ann.json"));
    expect(format).toBe("coco");
    expect(sequence).toMatchObject({ name: "dummy_video", frames: 8, width: 512, height: 256 });
    const { annotations } = json("coco-video/ann.json");
    expect(rows).toHaveLength(annotations.length);
    for (const { image_id: frame, instance_id: id, bbox, iscrowd, category_id } of annotations) {
      const [x, y, width, height] = bbox;
      const label = category_id === 1 ? "car" : "person";
      expect(rows).toContainEqual(
        expect.objectContaining({ frame, id, x, y, width, height, label, ignore: iscrowd, visibility: 1 }),
      );
    }
  });

  test("TAO", async () => {
    const { format, rows, skipped } = await read(path("tao/ann.json"));
    expect([format, skipped.size]).toEqual(["tao", 0]);
    expect(rows).toMatchObject([
      { frame: 391, id: 1, x: 156, y: 97, width: 150, height: 301, label: "baby" },
      { frame: 391, id: 3, x: 162, label: "category 95" },
      { frame: 421, id: 1, x: 58 },
      { frame: 421, id: 3, x: 332 },
    ]);
  });

  test("KITTI gives the boxes of the same sequence in MOT format", async () => {
    const { format, rows } = await read(path("kitti/0001.txt"));
    const truth = await read(testData("data/mot/KITTI-0001/gt.txt"));
    const lines = readFileSync(path("kitti/0001.txt"), "utf8").trim().split("\n");
    expect([format, rows.length]).toEqual(["kitti", lines.length]);
    expect(rows.filter(({ ignore }) => ignore)).toHaveLength(
      lines.filter((line) => line.includes("DontCare")).length,
    );
    expect(rows.filter(({ ignore, frame }) => !ignore && frame <= 31)).toMatchObject(
      truth.rows.map(({ frame, id, x, y, width, height }) => ({
        frame,
        id: id! - 1,
        x: near(x, 1),
        y: near(y, 1),
        width: near(width, 1),
        height: near(height, 1),
      })),
    );
  });

  test.each([1, 2, 3, 4, 5, 6, 7])("VIAME's case %i gives DIVE's tracks", async (number) => {
    const { format, rows, sequence, skipped } = await read(path(`viame/case${number}.csv`));
    expect(format).toBe("viame");
    const tracks: any[] = Object.values(json(`viame/case${number}.dive-tracks.json`));
    expect(new Set(rows.map(({ id }) => id)).size).toBe(tracks.length);
    for (const { id, features, attributes, confidencePairs } of tracks) {
      const found = rows
        .filter((row) => row.id === id)
        .map(({ frame, x, y, width, height, label, attributes }) => ({
          frame: frame - 1,
          bounds: [x, y, x + width, y + height].map(Math.round),
          label,
          attributes: asObject(attributes) ?? {},
        }));
      const expected = features.map(({ frame, bounds, attributes, notes }: any) => ({
        frame,
        bounds: [0, 1, 2, 3].map((at) =>
          (at < 2 ? Math.min : Math.max)(bounds[at % 2], bounds[(at % 2) + 2]),
        ),
        label: confidencePairs[0][0],
        attributes: { ...attributes, note: notes?.join("; ") },
      }));
      expect(found).toEqual(expected);
      expect(asObject(sequence.trackAttributes.get(id)) ?? {}).toEqual(attributes);
    }
    const shapes = tracks.flatMap(({ features }) =>
      features.flatMap((one: any) => one.geometry?.features ?? []),
    );
    const counted = (type: string) =>
      shapes.filter(({ geometry }) => geometry.type === type).length || undefined;
    expect([skipped.get("polygon"), skipped.get("point")]).toEqual([counted("Polygon"), counted("Point")]);
  });

  const size = { width: 200, height: 100 };
  const span = (first: number, last: number) =>
    Array.from({ length: last - first + 1 }, (_, at) => first + at);
  const KEYFRAMES = {
    case_with_1_frame_inside_2_span: [...span(2, 10), 13, ...span(16, 299)],
    no_label_result: [...span(1, 5), ...span(11, 15)],
    video_disabled_till_end: span(1, 5),
    video_disabled_till_end_keyframe_count: [...span(1, 5), ...span(11, 15)],
    video_disabled_till_end_one_frame: [1],
    video_enabled_till_end: span(1, 10),
    video_enabled_till_end_one_frame: span(1, 10),
  };

  test("Label Studio's keyframes", async () => {
    expect(readdirSync(path("label-studio/keyframes")).sort()).toEqual(
      Object.keys(KEYFRAMES).map((name) => `${name}.json`),
    );
    for (const [name, frames] of Object.entries(KEYFRAMES)) {
      const { format, rows } = await read(path(`label-studio/keyframes/${name}.json`), { size });
      expect([format, rows.map(({ frame }) => frame)], name).toEqual(["label-studio", frames]);
    }
    const { rows } = await read(path("label-studio/keyframes/video_enabled_till_end.json"), { size });
    expect([rows[0], rows[2], rows[9]]).toMatchObject([
      { x: 76, y: 38, width: 82, height: 22, keyframe: true, label: "Airplane" },
      { x: 78, y: 43.5, keyframe: false },
      { x: 80, y: 49, keyframe: false },
    ]);
  });

  test("a prediction of Label Studio's is dense, with its scores", async () => {
    const name = "label-studio/opossum_snow_short_1.json";
    await expect(read(path(name))).rejects.toThrow("--video or --seqinfo");
    const { rows, sequence } = await read(path(name), { size });
    expect(sequence).toMatchObject({ frames: 35, fps: 29.97, kind: "results" });
    const expected = json(name)[0].result.flatMap(({ value }: any, index: number) =>
      value.sequence.map(({ frame, x, height, score }: any) => ({
        frame,
        id: index + 1,
        x: near(2 * x),
        height: near(height),
        score,
        keyframe: undefined,
      })),
    );
    expect([...sequence.rows]).toMatchObject(expected);
    expect(rows).toHaveLength(expected.length);
  });

  test("a MOT sequence folder, and VOT's polygons", async () => {
    const folder = testData("data/mot-folder/MOT17-04-FRCNN");
    expect((await read(testData("data/mot-folder"))).sequence).toMatchObject({
      name: "MOT17-04-FRCNN",
      pictures: folder,
    });
    const [boxes, polygons] = await Promise.all(
      ["", "_polygon"].map((end) => read(testData(`data/sot/ball1/groundtruth${end}.txt`))),
    );
    expect(polygons!.rows).toMatchObject(
      boxes!.rows.map(({ frame, x, width }) => ({ frame, x, width: near(width) })),
    );
    expect(boxes!.sequence).toMatchObject({
      name: "ball1",
      frames: 105,
      pictures: testData("data/sot/ball1/video.mp4"),
    });
  });
});
