import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../build/testing/test-data.ts";
import { expectCodes, openIndexed } from "./testing/expect-frames.ts";
import { readCode } from "./testing/frame-code.ts";
import { CLIP_SIZE, makeClip } from "./testing/make-clip.ts";

const ffmpeg = (...args: string[]) =>
  execFileSync("ffmpeg", ["-v", "error", ...args], { maxBuffer: 2 ** 26 });

const LONGER_SOUND = "-f lavfi -i sine=duration=4";
const HEVC = "-c:v libx265 -x265-params keyint=12:log-level=none";

test.for([
  ["moving.gif", "-loop 0"],
  ["raw.hevc", HEVC],
  ["open-group.mkv", HEVC],
  ["packed.avi", "-c:v libxvid -bf 2 -q:v 3"],
  ["dropped.avi", "-vf select=mod(n\\,5) -vsync vfr -q:v 3"],
  ["interlaced.vob", "-c:v mpeg2video -bf 2 -flags +ilme+ildct -q:v 3"],
  ["vp8.webm", "-c:v libvpx -g 12 -auto-alt-ref 1"],
  ["av1.mkv", "-c:v libaom-av1 -cpu-used 8 -usage realtime -g 12"],
  ["sound.wmv", `${LONGER_SOUND} -q:v 3`],
  ["sound.ogv", `${LONGER_SOUND} -q:v 7`],
  ["sound.mkv", `${LONGER_SOUND} -g 12`],
  ["fragments.mp4", `${LONGER_SOUND} -g 12 -movflags frag_keyframe+empty_moov`],
  ["prores.mov", "-c:v prores_ks"],
  ["bottom-up.avi", "-c:v rawvideo -pix_fmt bgr24"],
  [
    "cover.mp4",
    "-f lavfi -i color=size=640x640:duration=0.04 -map 1 -map 0 -c:v:0 mjpeg -c:v:1 copy -disposition:v:0 attached_pic",
  ],
] as const)("%s has the frames that the ffmpeg command presents", async ([name, options]) => {
  const path = join(scratchFolder(), name);
  ffmpeg("-i", await makeClip("source.mp4"), ...options.split(" "), path);
  const pixels = ffmpeg(
    "-i",
    path,
    "-map",
    "0:V",
    "-vsync",
    "passthrough",
    "-pix_fmt",
    "rgba",
    "-f",
    "rawvideo",
    "-",
  );
  const bytes = 4 * CLIP_SIZE.width * CLIP_SIZE.height;
  const codes = Array.from({ length: pixels.length / bytes }, (_, at) =>
    readCode({ ...CLIP_SIZE, data: pixels.subarray(at * bytes) }),
  );
  expect(new Set(codes).size).toBeGreaterThan(40);
  const video = await openIndexed(path);
  await expectCodes(video, codes);
  expect(video.warning).toBeNull();
});
