import { PNG } from "pngjs";
import { describe, expect, test } from "vitest";
import { readAnnotations } from "./read-annotations.ts";
import { type Contents, folderWith, read, readFirst, VIDEO } from "./testing/files.ts";

/** Every file here holds this box. */
const BOX = { frame: 3, id: 7, x: 20, y: 10, width: 40, height: 50 };
const SEQINFO = "[Sequence]\nname=lobby\nseqLength=20\nimWidth=200\nimHeight=100\n";
const coco = (images: object[], annotation: object) =>
  JSON.stringify({
    annotations: [{ id: 1, image_id: 9, category_id: 4, bbox: [20, 10, 40, 50], ...annotation }],
    images,
    categories: [{ id: 4, name: "fish" }],
  });
const KEYFRAME = { frame: 3, x: 10, y: 10, width: 20, height: 50, enabled: false };
const REGION = { id: "aB3", type: "videorectangle", value: { labels: ["fish"], sequence: [KEYFRAME] } };

const FILES: [string, string, Contents, object?][] = [
  [
    "MOT with labels",
    "mot",
    { "gt/gt.txt": "3,7,21,11,40,50,1,1,1", "gt/labels.txt": "fish", "seqinfo.ini": SEQINFO },
    { label: "fish" },
  ],
  [
    "CVAT's MOT",
    "cvat-mot",
    { "gt/gt.txt": "3,7,20.0,10.0,40.0,50.0,1,2,1.0", "gt/labels.txt": "cat\nfish" },
    { label: "fish" },
  ],
  [
    "X-AnyLabeling",
    "mot",
    { "gt.txt": "2,7,20,10,40,50,1,0,1\n0,8,1,1,1,1,1,1,1" },
    { motClass: 1, label: "class 0" },
  ],
  [
    "MOT under a header that says label",
    "mot",
    { "a.csv": "frame,id,x,y,w,h,conf,label,vis\n3,7,21,11,40,50,0,1,1" },
    { ignore: true },
  ],
  [
    "DarkLabel with no labels",
    "darklabel",
    { "a.txt": "0,1,1,1,1,1,-1,-1,-1,-1\n2,7,20,10,40,50,-1,-1,-1,-1" },
    { score: null },
  ],
  ["DarkLabel", "darklabel", { "a.CSV": "2,fish,7,20,10,40,50" }, { label: "fish" }],
  [
    "KITTI results",
    "kitti",
    { "0001.txt": "2 7 Car -1 -1 -10 20 10 60 60 -1 -1 -1 -1000 -1000 -1000 -10 0.5" },
    { score: 0.5 },
  ],
  [
    "DIVE's export of a video",
    "viame",
    {
      "a.csv":
        '# 1: Detection or Track-id,2: Video or Image Identifier,3: Unique Frame Identifier,4-7: Img-bbox(TL_x,TL_y,BR_x,BR_y),8: Detection or Length Confidence,9: Target Length (0 or -1 if invalid),10-11+: Repeated Species,Confidence Pairs or Attributes\n# metadata,fps: 5,"exported_by: ""dive:python"""\n7,00:00:00.400000,2,20,10,60,60,0.5,12.5,fish,0.9',
    },
    { score: 0.5, attributes: [{ name: "length", value: 12.5 }] },
  ],
  [
    "VIAME with tabs",
    "viame",
    { "a.tsv": "7\t1.png\t2\t20\t10\t60\t60\t1\t-1\tbig fish\t1\t(poly) 1 2 3 4 5 6" },
    { label: "big fish" },
  ],
  [
    "VIAME with no image names",
    "viame",
    { "a.csv": "7,,2,20,10,60,60,1,-1,fish,1" },
    { label: "fish", score: null },
  ],
  [
    "supervision's CSV",
    "csv",
    {
      "a.csv":
        "x_min,y_min,x_max,y_max,class_id,confidence,tracker_id,class_name,frame_number\n20,10,60,60,0,0.5,7,fish,3",
    },
    { label: "fish", score: 0.5 },
  ],
  [
    "a CSV with times",
    "csv",
    { "a.csv": "Frame;Time (s);Track ID;X;Y;Width;Height\n0;0;1;1,5;1;1;1\n2;0,2;7;20;10;40;50" },
  ],
  [
    "Ultralytics' tracks",
    "yolo",
    { "labels/lobby_3.txt": "1 0.2 0.35 0.2 0.5 7" },
    { label: "class 1", motClass: 2 },
  ],
  [
    "Ultralytics' tracks with confidences",
    "yolo",
    { "labels/lobby_3.txt": "0 0.2 0.35 0.2 0.5 0.5 7" },
    { score: 0.5 },
  ],
  [
    "CVAT's YOLO",
    "yolo",
    { "labels/train/frame_000002.txt": "1 0.2 0.35 0.2 0.5 7", "data.yaml": "names: [cat, fish]" },
    { label: "fish" },
  ],
  ["FairMOT's labels", "yolo", { "labels_with_ids/000003.txt": "0 7 0.2 0.35 0.2 0.5" }],
  [
    "ByteTrack's COCO",
    "coco",
    {
      "a.json": coco(
        [
          { id: 8, frame_id: 1, video_id: 1 },
          { id: 9, frame_id: 3, video_id: 1 },
        ],
        { track_id: 7 },
      ),
    },
    { label: "fish" },
  ],
  [
    "MMTracking's MOT",
    "coco",
    {
      "a.json": coco(
        [
          { id: 8, frame_id: 0 },
          { id: 9, frame_id: 2 },
        ],
        { instance_id: 0, mot_instance_id: 7, mot_conf: 0, mot_class_id: 7 },
      ),
    },
    { ignore: true, motClass: 7 },
  ],
  [
    "CVAT's COCO",
    "coco",
    {
      "a.json": coco(
        [
          { id: 9, file_name: "f10.png" },
          { id: 1, file_name: "f9.png" },
          { id: 2, file_name: "f8.png" },
        ],
        { attributes: { track_id: 7, occluded: true, keyframe: true } },
      ),
    },
    { occluded: true, attributes: undefined },
  ],
  [
    "CVAT for images",
    "cvat",
    {
      "a.xml":
        '<annotations><image id="2"><box label="fish" xtl="20" ytl="10" xbr="60" ybr="60"><attribute name="track_id">7</attribute></box></image></annotations>',
    },
  ],
  [
    "Label Studio's export",
    "label-studio",
    {
      "a.json": JSON.stringify([
        {
          annotations: [{ was_cancelled: true, result: [] }, { result: [REGION] }],
          data: { video: "/data/upload/1/0a1b2c3d-lobby.mp4" },
        },
      ]),
    },
    { id: 1, label: "fish" },
  ],
  [
    "one task of Label Studio's",
    "label-studio",
    { "a.json": JSON.stringify({ data: {}, predictions: [{ result: [REGION] }] }) },
    { id: 1 },
  ],
  [
    "Label Studio's JSON-MIN",
    "label-studio",
    { "a.json": JSON.stringify([{ video: "lobby.mp4", box: [REGION.value] }]) },
    { id: 1 },
  ],
  ["OTB", "otb", { "groundtruth_rect.7.txt": "0\t0\t0\t0\nNaN\tNaN\tNaN\tNaN\n21\t11\t40\t50" }],
  [
    "GOT-10k",
    "otb",
    {
      "groundtruth.txt": "1,1,1,1\n1,1,1,1\n20.0000,10.0000,40.0000,50.0000",
      "absence.label": "1\n1\n0",
      "meta_info.ini": "[METAINFO]\nobject_class: fish",
    },
    { id: 1, label: "fish" },
  ],
];

describe.each(FILES)("%s", (_, format, contents, more) => {
  const expected = { format, rows: expect.arrayContaining([expect.objectContaining({ ...BOX, ...more })]) };

  test("is recognised and read", async () => {
    expect(await readFirst(contents, { video: VIDEO })).toMatchObject(expected);
    expect(await read(folderWith(contents), { video: VIDEO })).toMatchObject(expected);
  });

  test("reads the same with a byte-order mark, CRLF and blank lines at the end", async () => {
    const saved = Object.entries(contents).map(([name, text]) => [
      name,
      `\uFEFF${text}\n\n`.replaceAll("\n", "\r\n"),
    ]);
    expect(await readFirst(Object.fromEntries(saved), { video: VIDEO })).toMatchObject(expected);
  });

  test("names the file and line of a frame past the end", async () => {
    const reading = readFirst(contents, { video: { ...VIDEO, frames: 2 } });
    await expect(reading).rejects.toThrow(/\.\w+, line \d: frame .* is past the end of lobby \(2 frames\)/);
  });
});

const pictures = (folder: string, ...names: (string | number)[]): Contents =>
  Object.fromEntries(
    names.map((name) => [`${folder}/${name}.png`, PNG.sync.write(new PNG({ width: 200, height: 100 }))]),
  );
const YOLO_ROW = "0 0.2 0.35 0.2 0.5 7";

test("YOLO takes the picture's size from an image that lies with it", async () => {
  const folder = folderWith({
    "labels/a/3.txt": YOLO_ROW,
    "labels/a/4.txt": "",
    ...pictures("images/a", 1, 2, 3, 4),
  });
  const { rows, sequence } = await read(folder);
  expect(rows).toMatchObject([BOX]);
  expect(sequence).toMatchObject({ name: "a", pictures: `${folder}/images/a` });
});

test("YOLO counts from 0 where its images do, though the first has no boxes", async () => {
  const folder = folderWith({ "labels/a/02.txt": YOLO_ROW, ...pictures("images/a", "00", "01", "02") });
  expect(await read(folder)).toMatchObject({ rows: [BOX], sequence: { pictures: `${folder}/images/a` } });
});

test.each<[string, Contents]>([
  ["YOLO", { "labels/a/3.txt": YOLO_ROW, ...pictures("images/a", 2, 3, 4) }],
  ["COCO", { "a.json": coco([{ id: 9, frame_id: 3, file_name: "a/3.png" }], {}), ...pictures("a", 2, 3, 4) }],
  [
    "CVAT",
    { "a.xml": '<annotations><image id="2" name="3.png"/></annotations>', ...pictures("images", 1, 10, 3) },
  ],
])("images that are out of step with %s's frames are not used", async (_, contents) => {
  expect((await read(folderWith(contents))).sequence).toMatchObject({
    pictures: null,
    picturesProblem: expect.stringContaining("3.png is image 2 in its folder, but frame 3"),
  });
});

test("a scale enlarges a picture and its relative boxes alike, and an offset lengthens it", async () => {
  const files = { "labels/3.txt": YOLO_ROW, "labels/seqinfo.ini": SEQINFO };
  expect(await readFirst(files, { scale: 2, frameOffset: 100 })).toMatchObject({
    sequence: { width: 400, frames: 103 },
    rows: [{ frame: 103, x: 40, width: 80 }],
  });
  expect((await readFirst(files, { scale: 2, video: VIDEO })).rows).toMatchObject([BOX]);
});

const cvatBox = (frame: number, left: number, more = "") =>
  `<box frame="${frame}" xtl="${left}" ytl="0" xbr="${left + 10}" ybr="20" ${more}/>`;
const cvatTask = (id: number, size: number) =>
  `<task><id>${id}</id><name>v${id}</name><size>${size}</size><start_frame>0</start_frame></task>`;

test("CVAT's keyframes are filled in up to an outside one, and an open end lasts", async () => {
  const track = `<track id="1" label="a">${cvatBox(0, 0)}${cvatBox(2, 8, 'outside="1"')}${cvatBox(4, 50)}</track>`;
  const { rows } = await readFirst({
    "a.xml": `<annotations><meta>${cvatTask(1, 6)}</meta>${track}</annotations>`,
  });
  expect(rows.map(({ frame, x, keyframe }) => [frame, x, keyframe])).toEqual([
    [1, 0, true],
    [2, 4, false],
    [5, 50, true],
    [6, 50, false],
  ]);
});

test("a CVAT project's frames are counted within each task, and a turned box is enclosed", async () => {
  const meta = `<meta><project><tasks>${cvatTask(5, 10)}${cvatTask(6, 3)}</tasks></project></meta>`;
  const track = `<track id="0" label="a" task_id="6">${cvatBox(12, 10, 'rotation="90"')}</track>`;
  const { sequences, notes } = await readAnnotations(
    folderWith({ "annotations.xml": `<annotations>${meta}${track}</annotations>` }),
  );
  expect(sequences.map(({ name, rows }) => [name, [...rows]])).toMatchObject([
    ["v5", []],
    ["v6", [{ frame: 3, x: 5, y: 5, width: 20, height: 10 }]],
  ]);
  expect(notes.join()).toContain("Rotated");
});

test("the user's origin, offset and scale apply before the frames are checked", async () => {
  const options = { video: VIDEO, pixelOrigin: 0, frameOffset: -100, scale: 2 } as const;
  expect((await readFirst({ "gt.txt": "103,7,10,5,20,25" }, options)).rows).toMatchObject([BOX]);
  await expect(readFirst({ "gt.txt": "100,7,10,5,20,25" }, options)).rejects.toThrow(
    "before the first frame",
  );
});

test.each([
  ["a.csv", "0,fish,7,1,1,5,5\n0,fish,7,2,2,5,5", "line 2: ID 7 is in frame 0 twice, here and on line 1"],
  ["a.csv", "0,fish,7,1,1,5,5\n1,fish,7,two,2,5,5", 'line 2: column 4 (left) is "two"'],
  ["a.txt", "1,1,1,1,5,5,1,1,1\n2,one,1,1,5,5,1,1,1\n3,1,1,1,5,5,1,1,1", 'line 2: column 2 (ID) is "one"'],
  ["a.csv", "0,fish,7,60,10,-20,60", "line 1: the box has a negative size"],
  ["a.txt", "1,one,1,1,5,5,1,1,1", 'line 1: column 2 (ID) is "one"'],
  [
    "a.txt",
    "0 1 Car 0 0 0 1 1 5 5 1 1 1 1 1 1 1\n1 1 Car 0 0 0 1 1",
    "line 2: 8 columns, where line 1 has 17",
  ],
  ["a.csv", "frame,time,id,x,y,w,h,ignore\n1,0,1,1,1,5,5,maybe", 'line 2: ignore is "maybe"'],
  ["a.csv", "7,a.png,2,20,10,60,60,1,-1,fish,#N/A", 'line 1: the type "fish" has "#N/A" for its confidence'],
  ["a.txt", "#DIV/0!,1,5,5\n1,1,5,5", 'line 1: "#DIV/0!,1,5,5" is not a row of x,y,w,h'],
  ["a.txt", "1,1,five,5\n1,1,5,5\n1,1,5,5", 'line 1: "1,1,five,5" is not a row of x,y,w,h'],
  ["a_1.txt", "0 0.5 0.5 0.1 0.1 1\n0 0.2 0.5 0.1 0.1 1", "a_1.txt, line 2: ID 1 is in frame 1 twice"],
  [
    "a.xml",
    `<annotations>\n<track id="1">\n${cvatBox(0, 0).replace('"20"', '"low"')}</track></annotations>`,
    'line 3: ybr of the <box> is "low"',
  ],
  ["a.trackbench", "SQLite\0", "is a project"],
  ["a.mp4", "\0", "holds pictures, not annotations"],
  ["a.xml", '<annotations>\n<track id="1">', "line 2: this is not valid XML"],
  ["a.xml", "<annotation><object/></annotation>", "does not begin with <annotations>"],
  [
    "a.json",
    `{"images": [{"id": 9}], "annotations": [\n{"id": 4, "bbox": [1, 2, "x", 4]}]}`,
    'line 2: annotation "4" has a bbox',
  ],
  ["a.json", coco([{ id: 1 }], {}), 'image "9", which is not listed'],
  ["a.json", '{"images": [\n{"id": 9},\n{"id" 3}]}', "line 3: this is not valid JSON"],
  ["a.json", '{"images": [{"id": 9}', "the JSON ends too early"],
  ["a.json", '[{"image_id": 1, "bbox": [1, 1, 5, 5]}]', "not a task of Label Studio's"],
  ["a.csv", Buffer.from("0,vélo,7,1,1,5,5", "latin1"), "not UTF-8"],
])("refuses %s %j", async (name, text, message) => {
  await expect(readFirst({ [name]: text }, { video: VIDEO })).rejects.toThrow(message);
});
