import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { scratchFolder, testData, testWithData } from "../../build/testing/test-data.ts";
import { readMotFile } from "../../engine/annotation-files/read-mot-file.ts";
import { createModelStore } from "../../models/model-store.ts";
import { testHome } from "../../models/testing/model-files.ts";
import { scoreDetections } from "../../shared/learning/score-detections.ts";
import { sandbox } from "../testing/sandbox.ts";

const KITTI = testData("data/mot/KITTI-0001");

testWithData(
  "CSTrack's design learns two labels, and its file tracks on a computer without the trunk",
  async () => {
    const home = scratchFolder();
    await createModelStore(testHome("models")).download("resnet18");
    mkdirSync(join(home, "models"));
    copyFileSync(testHome("models/resnet18.safetensors"), join(home, "models/resnet18.safetensors"));
    const [mine, theirs] = [home, scratchFolder()].map((folder) => sandbox({ TRACKBENCH_HOME: folder }));
    const [video, gift] = [join(KITTI, "video.mp4"), join(theirs!.folder, "gift.onnx")];
    const frames = [1, 9, 16, 24, 31];

    await mine!.ok("import", join(KITTI, "gt.txt"), "--project", "p.trackbench", "--video", video);
    await mine!.ok(
      "learn",
      "p.trackbench",
      "--name",
      "My cars",
      "--arch",
      "cstrack",
      "--frames",
      frames.join(),
    );
    await mine!.ok("models", "save", "My cars", "--out", gift);
    await theirs!.ok("track", video, "--model", gift, "--project", "q.trackbench");
    await theirs!.ok("export", "q.trackbench", "--format", "cvat-mot", "--out", "out");

    const labelled = async (path: string) =>
      (await readMotFile(path)).rows.map((row) => ({ ...row, label: row.label!, score: 1 }));
    const [folder] = theirs!.list("out");
    const truth = await labelled(join(KITTI, "gt.txt"));
    const found = await labelled(join(theirs!.folder, "out", folder === "gt" ? "" : folder!, "gt/gt.txt"));
    for (const label of new Set(truth.map((row) => row.label))) {
      const others = [...new Set(truth.map(({ frame }) => frame))].filter((frame) => !frames.includes(frame));
      const at = (rows: typeof truth, frame: number) =>
        rows.filter((row) => row.frame === frame && row.label === label);
      const score = scoreDetections(
        others.map((frame) => ({ truth: at(truth, frame), detections: at(found, frame) })),
      );
      expect(score.found / score.objects, label).toBeGreaterThan(0.6);
      expect(score.false / score.objects, label).toBeLessThan(0.4);
    }
  },
  600_000,
);
