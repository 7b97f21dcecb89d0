import { execFileSync } from "node:child_process";
import { expect } from "vitest";
import { python } from "../../build/python.js";
import { inRepository } from "../../build/repository.js";
import { testData, testWithData } from "../../build/testing/test-data.ts";
import { scoreSingleObject } from "../../shared/metrics/single-object.ts";
import { readOtbFile } from "./evaluate-single.ts";

testWithData.each(["tiger", "MotorRolling"])(
  "gives got10k's scores for boxes that lag behind %s",
  async (clip) => {
    const truth = await readOtbFile(testData("data/sot", clip, "groundtruth.txt"));
    const boxes = truth.map((_, index) => truth[Math.max(index - 1 - (index % 4), 0)]!);
    const rows = (all: typeof truth) => all.map((box) => [box!.x, box!.y, box!.width, box!.height]);
    const input = JSON.stringify({ truth: rows(truth), boxes: rows(boxes) });
    const printed = execFileSync(python(), [inRepository("bench/peers/run_got10k.py")], {
      input,
      stdio: "pipe",
    });
    const expected = Object.entries(JSON.parse(printed.toString()) as Record<string, number>);
    expect(expected).toHaveLength(5);
    expect(scoreSingleObject(truth, boxes)).toMatchObject(
      Object.fromEntries(expected.map(([key, value]) => [key, expect.closeTo(value, 9)])),
    );
  },
);
