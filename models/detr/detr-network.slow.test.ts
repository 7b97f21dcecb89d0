import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect } from "vitest";
import { python } from "../../build/python.js";
import { testWithData } from "../../build/testing/test-data.ts";
import { openTestVideo } from "../testing/test-video.ts";
import { detrInputs } from "./detr-network.ts";
import { openFloatDetr } from "./testing/float-detr.ts";

testWithData.each(["TUD-Stadtmitte/video.mp4", "KITTI-0001/video.mp4"])(
  "is within 1e-4 of the largest output of transformers on %s",
  async (path) => {
    const picture = await (await openTestVideo(path)).read(20);
    const script = join(import.meta.dirname, "testing/transformers-detr.py");
    const printed = execFileSync(python(), [script, `${picture.width}`, `${picture.height}`], {
      input: picture.data,
      stdio: "pipe",
    });
    const expected = JSON.parse(printed.toString());
    const found = await (await openFloatDetr()).run(detrInputs(picture));
    for (const name of ["boxes", "logits"] as const) {
      expect(found[name].data).toHaveLength(expected[name].length);
      const error = Math.max(...found[name].data.map((value, i) => Math.abs(value - expected[name][i])));
      // Boxes lie within 0 to 1. Logits reach 16, where PyTorch's own kernels differ by 2.5e-4.
      expect(error).toBeLessThan(1e-4 * Math.max(...expected[name].map(Math.abs)));
    }
  },
);
