import { readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../build/testing/test-data.ts";
import { FORMAT_NAMES } from "../../shared/formats/catalogue.ts";
import { convertFile } from "./convert-file.ts";
import { readAnnotations, recognise } from "./read-annotations.ts";
import { type Contents, converted, folderWith, read, readFirst, VIDEO, zipOf } from "./testing/files.ts";
import { safeNames } from "./write-annotations.ts";

const ROW = "1,1,10,10,20,40,1,1,1\n";
const seqinfo = (name: string) => `[Sequence]\nname=${name}\nseqLength=5\nimWidth=200\nimHeight=100\n`;
const BENCHMARK: Contents = {
  "train/b/gt/GT.TXT": ROW + ROW.replace("1", "2"),
  "train/b/det/det.txt": "1,-1,10,10,20,40,0.9",
  "train/b/seqinfo.ini": seqinfo("b"),
  "train/é/gt/gt.txt": ROW,
  "test/c/seqinfo.ini": seqinfo("c"),
  "seqmaps/train.txt": "name\nb\n",
  "__MACOSX/train/b/gt/gt.txt": "\0",
};
const summary = async (path: string) =>
  (await readAnnotations(path)).sequences.map(({ name, frames, rows }) => [name, frames, rows.length]);

test("a benchmark's folder and its zip give every sequence", async () => {
  const expected = [
    ["c", 5, 0],
    ["b", 5, 2],
    ["é", null, 1],
  ];
  const folder = folderWith(BENCHMARK);
  symlinkSync(folder, join(folder, "train/loop"));
  expect(await summary(folder)).toEqual(expected);
  expect(await summary(join(folderWith({ "any.bin": await zipOf(BENCHMARK) }), "any.bin"))).toEqual(expected);
});

test("sequences that give one class different names keep them", async () => {
  const named = (name: string) => ({
    [`${name}/gt/gt.txt`]: ROW,
    [`${name}/gt/labels.txt`]: name,
    [`${name}/seqinfo.ini`]: seqinfo(name),
  });
  const out = join(scratchFolder(), "out");
  await convertFile(folderWith({ ...named("car"), ...named("fish") }), { to: "mot", out, force: false });
  expect((await readAnnotations(out)).sequences.map(({ rows }) => rows.at(0).label)).toEqual(["car", "fish"]);
});

test("KITTI's folder is read by its labels, and its regions get IDs that TrackEval accepts", async () => {
  const line = (start: string) => `${start} 0 0 0 1 1 5 5 1 1 1 1 1 1 1\n`;
  const labels = ["0 0 Pedestrian", "0 1 Car", "0 -1 DontCare", "0 -1 DontCare"].map(line).join("");
  const folder = folderWith({
    "label_02/0001.txt": labels,
    "oxts/0001.txt": "49 8 116 0.03 0.01 2.6 1 1 1 1",
  });
  const out = join(scratchFolder(), "gt.txt");
  const { notes } = await convertFile(folder, { to: "mot", out, force: false });
  expect(readFileSync(out, "utf8")).toBe(
    "1,0,2,2,4,4,1,1,-1\n1,1,2,2,4,4,1,3,-1\n1,2,2,2,4,4,0,8,-1\n1,3,2,2,4,4,0,8,-1\n",
  );
  expect(notes).toContain("TrackEval scores only class 1, so not Car (class 3).");
});

test("a video picks its sequence by name", async () => {
  const folder = folderWith(BENCHMARK);
  expect((await read(folder, { video: { name: "b.mp4" } })).rows).toHaveLength(2);
  await expect(read(folder, { video: VIDEO })).rejects.toThrow("has 3 videos");
  await expect(read(folder, { videos: [{ ...VIDEO, name: "b", frames: 1 }] })).rejects.toThrow(
    "GT.TXT, line 2",
  );
});

test("a folder of several formats needs one named, and says what it passed over", async () => {
  const folder = folderWith({
    "a.txt": "1,1,1,1,5,5,0.5,-1,-1,-1",
    "b.csv": "0,fish,7,1,1,5,5",
    "notes.txt": "Hello",
  });
  await expect(read(folder)).rejects.toThrow("several formats: a.txt (MOT ground truth), b.csv (DarkLabel)");
  expect((await read(folder, { format: "darklabel" })).notes).toContain("Not read: a.txt, notes.txt.");
  expect(await recognise(folderWith({ "1.jpg": "", "notes.txt": "Hello" }))).toBeNull();
});

test("a zip's entry cannot lead out of it, and a zip that is cut off or a bomb is refused", async () => {
  const zip = await zipOf({ "xx/xx/gt.txt": ROW });
  const escaping = Buffer.from(zip.toString("latin1").replaceAll("xx/", "../"), "latin1");
  await expect(readFirst({ "a.zip": escaping })).rejects.toThrow(
    "a.zip cannot be read as a zip (invalid relative path",
  );
  await expect(readFirst({ "a.zip": zip.subarray(0, -9) })).rejects.toThrow("a.zip cannot be read as a zip");

  const claiming = (bytes: number) => {
    const copy = Buffer.from(zip);
    copy.writeUInt32LE(bytes, copy.indexOf("PK\x01\x02") + 24);
    return { "a.zip": copy };
  };
  await expect(readFirst(claiming(2 ** 30))).rejects.toThrow("unpacks to more than the limit");
  await expect(readFirst(claiming(3))).rejects.toThrow("too many bytes");
});

test.each([
  [
    "entities",
    "a.xml",
    '<!DOCTYPE a [<!ENTITY x SYSTEM "secret.txt">]><annotations>&x;</annotations>',
    "entities",
  ],
  ["deep XML", "a.xml", `<annotations>${"<a>".repeat(1e5)}`, "limit of 64 levels"],
  ["deep JSON", "a.json", `{"images":${"[".repeat(1e5)}`, "limit of 64 levels"],
  ["an endless string", "a.json", `{"images":"${"a".repeat(2 ** 24 + 2 ** 17)}`, "longer than the limit"],
  [
    "an endless track",
    "a.xml",
    '<annotations><meta><task><size>2000000000</size></task></meta><track id="1"><box frame="0" xtl="0" ytl="0" xbr="1" ybr="1"/></track></annotations>',
    "limit of 10,000,000 boxes",
  ],
  [
    "an endless video",
    "a.json",
    '{"images":[{"id":1,"frame_index":2000000000}]}',
    "limit of 10,000,000 frames",
  ],
  [
    "endless labels",
    "a.csv",
    Array.from({ length: 5001 }, (_, at) => `0,a${at},${at},1,1,5,5`).join("\n"),
    "limit of 5,000 labels",
  ],
])("refuses %s", async (_, name, text, message) => {
  await expect(readFirst({ [name]: text })).rejects.toThrow(message);
});

test("a label stays text in a spreadsheet and in XML", async () => {
  const file = { "a.csv": '0,=cmd(),1,1,1,5,5\n0,"a,<b>",2,1,1,5,5' };
  for (const format of ["csv", "viame", "darklabel"] as const)
    expect((await converted(file, format, "out.csv")).text()).toMatch(/,'=cmd\(\),.*\n.*,"a,<b>",/);
  expect((await converted(file, "cvat", "out.xml")).text()).toContain('label="a,&lt;b&gt;"');
});

test.each(FORMAT_NAMES)("%s keeps a video and label called ../x inside its folder", async (to) => {
  const parent = scratchFolder();
  const input = join(folderWith({ "a.csv": "0,../x,1,1,1,5,5" }), "a.csv");
  await convertFile(
    input,
    { to, out: join(parent, "out"), force: false },
    { video: { ...VIDEO, name: "../../x" } },
  );
  expect(readdirSync(parent)).toEqual(["out"]);
  expect((await read(join(parent, "out"))).rows).toMatchObject([{ frame: 1, id: 1, x: 1, width: 5 }]);
});

test("names are made safe and distinct", () => {
  expect(safeNames(["a/b", "A_b", "..", "", "CON", "é"])).toEqual([
    "a_b",
    "A_b-2",
    "_",
    "video",
    "CON_",
    "é",
  ]);
  expect(Buffer.byteLength(safeNames(["自".repeat(300)])[0]!)).toBeLessThan(230);
});

test.each(["mot", "otb"] as const)("a second %s export leaves no label or track of the first", async (to) => {
  const folder = folderWith({ "a.csv": "0,fish,1,1,1,5,5\n0,fish,2,1,1,5,5" });
  const target = { to, out: join(scratchFolder(), "out"), force: true };
  await convertFile(join(folder, "a.csv"), target);
  await convertFile(join(folder, "a.csv"), target, { video: { name: "a-1" } });
  writeFileSync(join(folder, "a.csv"), "0,person,1,1,1,5,5");
  await convertFile(join(folder, "a.csv"), target);
  const rowsOf = async (name: string) => (await read(target.out, { video: { name } })).rows;
  expect((await rowsOf("a")).map(({ label }) => label ?? "person")).toEqual(["person"]);
  expect(await rowsOf("a-1")).toHaveLength(2);
});

test("a second YOLO export leaves no frame of the first", async () => {
  const folder = folderWith({ "gt.txt": ROW.replace("1", "9") });
  const target = { to: "yolo", out: join(scratchFolder(), "out"), force: true } as const;
  await convertFile(join(folder, "gt.txt"), target, { video: VIDEO });
  writeFileSync(join(folder, "gt.txt"), ROW);
  await convertFile(join(folder, "gt.txt"), target, { video: VIDEO });
  expect(readdirSync(join(target.out, "labels/lobby")).sort()).toEqual(["000001.txt", "seqinfo.ini"]);
  expect(readFileSync(join(target.out, "labels/lobby/000001.txt"), "utf8")).toBe("0 0.095 0.29 0.1 0.4 1\n");
});
