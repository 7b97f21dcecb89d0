import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { makeClip, h264, range } from "../../engine/video/testing/make-clip.ts";
import { sandbox } from "../testing/sandbox.ts";
import { listBatch } from "./list-batch.ts";

const TRACK = ["track", "videos", "--model", "motion", "--device", "cpu"];

async function withVideos(...names: string[]) {
  const box = sandbox();
  for (const [index, name] of names.entries())
    box.write(`videos/${name}`, readFileSync(await makeClip("clip.mp4", h264(), range(1, 10 + index))));
  return box;
}

test("a folder's videos get a result each, a bad one is named, and a second run does only what is left", async () => {
  const { run, ok, write, list, folder } = await withVideos("a.mp4", "day 2/a.mp4");
  write("videos/bad.mp4", "Not a video. ".repeat(50));
  const first = await run(...TRACK, "--out", "out");
  expect(first.status).toBe(1);
  expect(first.stderr).toMatch(
    /3 videos: 2 tracked, 0 already done, 1 failed\.\nFailed: bad: .*not a video.*\n$/,
  );
  expect([list("out"), list("out/day 2")]).toEqual([["a.txt", "day 2"], ["a.txt"]]);

  const written = () => statSync(join(folder, "out/a.txt")).mtimeMs;
  const before = written();
  write("videos/bad.mp4", readFileSync(join(folder, "videos/a.mp4")));
  expect((await ok(...TRACK, "--out", "out")).stderr).toContain("1 tracked, 2 already done, 0 failed");
  expect([written(), list("out")]).toEqual([before, ["a.txt", "bad.txt", "day 2"]]);
});

test("a project knows which videos are finished, and with which settings", async () => {
  const { ok } = await withVideos("a.mp4");
  const track = async (...more: string[]) =>
    (await ok(...TRACK, "--project", "p.trackbench", ...more)).stderr;
  expect(await track("--frames", "1-5")).toContain("1 tracked");
  expect(await track()).toContain("1 tracked");
  expect(await track()).toContain("0 tracked, 1 already done");
});

test("shards share out the videos, and a wrong model fails once", async () => {
  const { run, write } = sandbox();
  for (const name of "abcde") write(`videos/${name}.mp4`, "");
  write("out/d.txt", "");
  const { stderr } = await run(...TRACK, "--out", "out", "--shard", "2/2");
  expect(stderr).toMatch(/2 videos: 0 tracked, 1 already done, 1 failed\.\n.*\nFailed: b: /);
  expect((await run(...TRACK, "--out", "out", "--shard", "3/2")).status).toBe(2);
  expect((await run("track", "videos", "--out", "out", "--model", "none")).stderr).toMatch(
    /^There is no model.*\n$/,
  );
});

test("videos are found at any depth, and no two share a name", async () => {
  const { write, folder } = sandbox();
  const frames = ["1.png", "2.png", "3.png"].map((name) => `frames/${name}`);
  const files = ["a.mp4", "A.avi", "b.MOV", "b.jpg", "._b.MOV", "notes.txt", "mot/02/img1/1.jpg", "x/b.mp4"];
  for (const name of [...files, ...frames]) write(name, "");
  const names = async (...paths: string[]) =>
    (await listBatch(paths.map((path) => join(folder, path))))?.map(({ name }) => name);
  expect(await names("")).toEqual(["A.avi", "a.mp4", "b", "frames", "mot/02", "x/b"]);
  expect(await names("b.MOV", "x/b.mp4", "mot/02/img1")).toEqual(["work/b", "x/b", "02"]);
  for (const one of ["frames", "mot/02", "a.mp4"]) expect(await names(one)).toBeUndefined();
  await expect(names("a.mp4", "A.avi")).rejects.toThrow("would share the result");
});
