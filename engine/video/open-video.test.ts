import { copyFileSync, readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { scratchFolder } from "../../build/testing/test-data.ts";
import { UserError } from "../../shared/user-error.ts";
import { openVideo } from "./open-video.ts";
import { StreamDecoder } from "./ffmpeg/stream-decoder.ts";
import { expectCodes, openIndexed } from "./testing/expect-frames.ts";
import { colourAt, readCode } from "./testing/frame-code.ts";
import { CLIP_SIZE, h264, makeClip, range, remux, withMatrix } from "./testing/make-clip.ts";
import { writeVideo } from "./writing/write-video.ts";

const ALL = range(1, 60);
const mpeg = (codec: string) => ({ codec, options: { g: 12, bf: 2, qmax: 4 } });
const mjpeg = { codec: "mjpeg", output: "yuvj420p", options: { qmax: 4 } } as const;

function fileWith(name: string, contents: string | Buffer): string {
  const path = join(scratchFolder(), name);
  writeFileSync(path, contents);
  return path;
}

const joined = (...paths: string[]) =>
  fileWith("joined.ts", Buffer.concat(paths.map((path) => readFileSync(path))));

describe("frame N is the Nth presented frame", () => {
  test.for([
    ["raw.h264", h264()],
    ["no-b-frames.h264", h264("bframes=0")],
    ["open-group.mp4", h264("open-gop=1")],
    ["open-group.ts", h264("open-gop=1")],
    ["interlaced.ts", h264("interlaced=1")],
    ["gradual-refresh.mkv", h264("intra-refresh=1")],
    ["program.mpg", mpeg("mpeg2video")],
    ["b-frames.avi", mpeg("mpeg4")],
    ["images.mjpeg", mjpeg],
    ["moving.apng", { codec: "apng", output: "rgb24" }],
  ] as const)("in %s", async ([name, encoding]) => {
    const video = await openIndexed(await makeClip(name, encoding));
    await expectCodes(video, ALL);
    expect(video).toMatchObject({ warning: null, info: { ...CLIP_SIZE, fps: 25 } });
  });

  test("where timestamps follow the stored order and not the presented one", async () => {
    const path = await remux(await makeClip("a.mp4"), "b.mp4", {
      packet: (packet, number) => void (packet.pts = packet.dts = BigInt(512 * number)),
    });
    await expectCodes(await openIndexed(path), ALL);
  });

  test("where timestamps repeat", async () => {
    const path = await remux(await makeClip("a.mkv", h264("bframes=0")), "b.mkv", {
      packet: (packet, number) => void (packet.pts = packet.dts = BigInt(200 * Math.floor(number / 5))),
    });
    await expectCodes(await openIndexed(path), ALL);
  });

  test("where every packet claims to be a keyframe", async () => {
    const path = await remux(await makeClip("a.mp4"), "b.mp4", {
      packet: (packet) => void (packet.isKeyframe = true),
    });
    await expectCodes(await openIndexed(path), ALL);
  });

  test("where a recording starts between keyframes", async () => {
    const path = await remux(await makeClip("a.ts"), "b.ts", { packet: (_, number) => number >= 5 });
    await expectCodes(await openIndexed(path), range(13, 60));
  });

  test("where the clock restarts and the resolution changes", async () => {
    const larger = await makeClip("b.ts", h264(), range(61, 90), { width: 320, height: 240 });
    const video = await openIndexed(joined(await makeClip("a.ts"), larger));
    await expectCodes(video, range(1, 90));
    expect(await video.read(80)).toMatchObject(CLIP_SIZE);
  });

  test("where a stretch of the file was overwritten", async () => {
    const path = await makeClip("a.mp4");
    const bytes = readFileSync(path);
    writeFileSync(path, bytes.fill(0, Math.round(bytes.length * 0.35), Math.round(bytes.length * 0.55)));
    const decoder = await StreamDecoder.open(path);
    let presented = 0;
    while (await decoder.next()) presented++;
    decoder.close();
    const video = await openIndexed(path);
    expect(presented).toBeLessThan(60);
    expect([video.info.frames, readCode(await video.read(presented))]).toEqual([presented, 60]);
  });

  test("before the index is there", async () => {
    const video = await openVideo(await makeClip("raw.h264", h264(), range(1, 400)));
    const pictures = await Promise.all([3, 30, 2, 399].map((frame) => video.read(frame)));
    expect(pictures.map(readCode)).toEqual([3, 30, 2, 399]);
    await expect(video.read(401)).rejects.toThrow("raw has no frame 401. Its frames are 1 to 400.");
    await video.close();
  });
});

test.for(["mkv", "avi", "ts", "flv"])(
  "a cut-off .%s file names the frames that it has",
  async (extension) => {
    const path = await makeClip(`a.${extension}`, h264("bframes=0"));
    truncateSync(path, Math.floor(statSync(path).size * 0.8) | 1);
    const { info, warning, read } = await openIndexed(path);
    expect(info.frames).toBeLessThan(60);
    expect(warning).toContain(`cut off: it has only frames 1 to ${info.frames}.`);
    expect(readCode(await read(info.frames - 1))).toBe(info.frames - 1);
  },
);

test.for([
  [[1, 0, 0, 1], "bottom left"],
  [[-1, 0, 0, 1], "bottom right"],
  [[1, 0, 0, -1], "top left"],
  [[-1, 0, 0, -1], "top right"],
  [[0, 1, -1, 0], "top left"],
  [[0, -1, 1, 0], "bottom right"],
  [[0, 1, 1, 0], "top right"],
  [[0, -1, -1, 0], "bottom left"],
] as const)("the display matrix %j puts the red corner at the %s", async ([matrix, corner]) => {
  const video = await openIndexed(await withMatrix(await makeClip("a.mp4", h264(), [0, 0]), [...matrix]));
  expect(video.info.width).toBe(matrix[0] ? 160 : 96);
  const picture = await video.read(2, { width: 50, height: 40 });
  const [red, green] = colourAt(picture, corner.endsWith("left") ? 2 : 47, corner.startsWith("top") ? 2 : 37);
  expect(red! - green!).toBeGreaterThan(200);
});

test.for(["yuv420p", "yuvj420p"] as const)("colours survive %s, at any size", async (output) => {
  const [path, colour] = [join(scratchFolder(), "a.mp4"), [40, 200, 90, 255]];
  const data = new Uint8Array(4 * 64 * 64).map((_, at) => colour[at % 4]!);
  await writeVideo(path, [{ width: 64, height: 64, data }], {
    codec: "libx264",
    output,
    fps: 25,
    options: {},
  });
  const video = await openIndexed(path);
  for (const side of [64, 21, 100]) {
    const seen = colourAt(await video.read(1, { width: side, height: side }), side - 1, side - 1);
    seen.forEach((value, channel) => expect(Math.abs(value - colour[channel]!)).toBeLessThanOrEqual(3));
  }
});

test("shrinking averages the pixels", async () => {
  const path = join(scratchFolder(), "stripes.apng");
  const data = new Uint8Array(4 * 64 * 8).map((_, at) => ((at >> 2) % 8 === 0 ? 240 : 0));
  await writeVideo(path, [{ width: 64, height: 8, data }], {
    codec: "apng",
    output: "rgb24",
    fps: 25,
    options: {},
  });
  const [red] = colourAt(await (await openIndexed(path)).read(1, { width: 8, height: 1 }), 4, 0);
  expect(Math.abs(red! - 30)).toBeLessThanOrEqual(1);
});

test("a copy has the same fingerprint, whatever its name, and another video has not", async () => {
  const [path, other] = [await makeClip("a.mp4"), await makeClip("a.mp4", h264(), range(2, 61))];
  const copy = join(scratchFolder(), "100%d [é] #1.avi");
  copyFileSync(path, copy);
  const [first, second, third] = await Promise.all([path, copy, other].map((file) => openIndexed(file)));
  expect(second).toMatchObject({ name: "100%d [é] #1", fingerprint: first!.fingerprint });
  expect(third!.fingerprint).not.toBe(first!.fingerprint);
});

test("a cached index is used at once, and one that is damaged or cannot be written does no harm", async () => {
  const [path, indexFolder] = [await makeClip("raw.h264"), scratchFolder()];
  await openIndexed(path, { indexFolder });
  const again = await openVideo(path, { indexFolder });
  expect(again.info.frames).toBe(60);
  await again.close();

  const cached = join(indexFolder, readdirSync(indexFolder)[0]!);
  writeFileSync(cached, readFileSync(cached).fill(7, 40, 44));
  await expectCodes(await openIndexed(path, { indexFolder }), ALL);
  expect((await openIndexed(path, { indexFolder: join(cached, "below a file") })).info.frames).toBe(60);
});

const SILENCE = Buffer.concat([
  Buffer.from(
    "524946462410000057415645666d74201000000001000100401f0000401f0000010008006461746100100000",
    "hex",
  ),
  Buffer.alloc(4096, 128),
]);

test.for([
  ["empty.mp4", "", "is empty"],
  ["text.mp4", "not a video\n".repeat(500), "is not a video"],
  ["gt.txt", "1,1,10,10,20,20,1,1,1\n".repeat(500), "is not a video"],
  ["sound.wav", SILENCE, "has sound but no picture"],
  ["list.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\npart.ts\n#EXT-X-ENDLIST\n", "is a playlist"],
  ["list.mp4", "ffconcat version 1.0\nfile part.ts\n", "is a playlist"],
] as const)("%s is refused", async ([name, contents, cause]) => {
  const opening = openVideo(fileWith(name, contents));
  await expect(opening).rejects.toThrow(UserError);
  await expect(opening).rejects.toThrow(`${name} ${cause}`);
});

test("a path is never an FFmpeg protocol", async () => {
  const path = await makeClip("a.ts");
  await expect(openVideo(`concat:${path}|${path}`)).rejects.toThrow("There is no such file");
});
