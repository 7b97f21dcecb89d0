import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../build/testing/test-data.ts";
import { openVideo } from "../open-video.ts";
import { expectCodes, openIndexed } from "../testing/expect-frames.ts";
import { colourAt, readCode } from "../testing/frame-code.ts";
import { CLIP_SIZE, h264, makeClip, range } from "../testing/make-clip.ts";
import { writeFrames } from "../writing/write-frames.ts";

/** Files that show 1, 2 and 3. */
async function images(kind: "png" | "jpg", size = CLIP_SIZE): Promise<Buffer[]> {
  const folder = scratchFolder();
  await writeFrames(
    await openIndexed(await makeClip("a.mp4", h264(), range(1, 3), size)),
    [3, 1, 2],
    folder,
    kind,
  );
  return range(1, 3).map((frame) => readFileSync(join(folder, `00000${frame}.${kind}`)));
}

function folderWith(files: Record<string, string | Buffer | undefined>): string {
  const folder = join(scratchFolder(), "walk");
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(join(folder, name, ".."), { recursive: true });
    writeFileSync(join(folder, name), contents!);
  }
  return folder;
}

test("images come in natural order, whatever their case or true kind, without hidden files and strays", async () => {
  const [png, jpg] = [await images("png"), await images("jpg")];
  const strays = { "._f1.jpg": "x", "Thumbs.db": "x", "cover.png": png[2], "more.jpg/4.jpg": jpg[0] };
  const video = await openIndexed(
    folderWith({ "f10.JPG": jpg[2], "F9.jpg": png[1], "f1.png": png[0], ...strays }),
  );
  expect(video).toMatchObject({ name: "walk", warning: null, info: CLIP_SIZE });
  await expectCodes(video, [1, 2, 3]);
});

test("a MOT sequence is the same from its own folder and from img1, and its images are believed", async () => {
  const [one, two] = await images("jpg");
  const seqinfo = "[Sequence]\nname=MOT-7\nimDir=img1\nframeRate=14\nseqLength=5\n";
  const folder = folderWith({ "seqinfo.ini": seqinfo, "img1/000001.jpg": one, "img1/000002.jpg": two });
  const [outer, inner] = [await openIndexed(folder), await openIndexed(join(folder, "img1"))];
  for (const video of [outer, inner])
    expect(video).toMatchObject({
      name: "MOT-7",
      fingerprint: outer.fingerprint,
      info: { frames: 2, fps: 14 },
      warning: "MOT-7: seqinfo.ini says 5 frames, but the images are frames 1 to 2.",
    });
  expect((await openIndexed(join(folderWith({ "img1/1.jpg": one }), "img1"))).name).toBe("walk");
});

test.for([
  [2, "bottom right"],
  [3, "top right"],
  [4, "top left"],
  [5, "top right"],
  [6, "top left"],
  [7, "bottom left"],
  [8, "bottom right"],
] as const)("EXIF orientation %i puts the red corner at the %s", async ([orientation, corner]) => {
  const [jpg] = await images("jpg");
  const exif = `ffd8ffe100224578696600004d4d002a000000080001011200030000000100${"0" + orientation}000000000000`;
  const folder = folderWith({ "1.jpg": Buffer.concat([Buffer.from(exif, "hex"), jpg!.subarray(2)]) });
  for (const path of [folder, join(folder, "1.jpg")]) {
    const video = await openIndexed(path);
    expect(video.info).toMatchObject({ width: orientation > 4 ? 96 : 160, frames: 1 });
    const picture = await video.read(1, { width: 40, height: 40 });
    const [red, green] = colourAt(
      picture,
      corner.endsWith("left") ? 2 : 37,
      corner.startsWith("top") ? 2 : 37,
    );
    expect(red! - green!).toBeGreaterThan(200);
  }
});

test("an image of another size, or a broken one, is named, and the others still read", async () => {
  const [[one], [, large]] = [await images("png"), await images("png", { width: 200, height: 100 })];
  const video = await openIndexed(folderWith({ "1.png": one, "2.png": large, "3.png": "", "4.png": one }));
  await expect(video.read(2)).rejects.toThrow("2.png is 200×100, but 1.png is 160×96.");
  await expect(video.read(3)).rejects.toThrow("3.png is not an image that can be read.");
  expect(readCode(await video.read(4))).toBe(1);
});

test("a folder with no images is refused", async () => {
  await expect(openVideo(folderWith({ "notes.txt": "x" }))).rejects.toThrow("walk holds no images");
});

test("a seqinfo.ini cannot name images outside its folder", async () => {
  const folder = folderWith({ "seqinfo.ini": "[Sequence]\nimDir=../elsewhere\n" });
  await expect(openVideo(folder)).rejects.toThrow("imDir leads out of the folder");
});
