import { readdirSync } from "node:fs";
import { expect } from "vitest";
import { scratchFolder, testData, testWithData } from "../build/testing/test-data.ts";
import { sandbox } from "./testing/sandbox.ts";

// With its telemetry on, ONNX Runtime keeps a device ID and a queue of reports in the user's folders.
testWithData("running a network leaves no trace of telemetry", async () => {
  const user = scratchFolder();
  // It also holds back where it sees signs of CI, so every other variable is dropped.
  const none = Object.fromEntries(Object.keys(process.env).map((name) => [name, undefined]));
  const { ok } = sandbox({ ...none, HOME: user, TRACKBENCH_HOME: scratchFolder() });
  const model = ["--model", testData("models/yolox_nano.onnx"), "--device", "cpu"];
  await ok("track", testData("video-traps/ntsc.mp4"), ...model, "--frames", "1-2");
  expect(readdirSync(user)).toEqual([]);
});
