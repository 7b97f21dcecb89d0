import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { python } from "../../../build/python.js";
import { repository } from "../../../build/testing/paths.ts";
import type { Box } from "../../../shared/box.ts";
import type { Picture } from "../../../shared/video.ts";
import { readSafetensors } from "../../graph/safetensors.ts";

export const STOCK_SIZE = { width: 1024, height: 1024 };

/** What stock SAM 2.1 makes of pictures of `STOCK_SIZE` and a box on the first, and each one's seconds. */
export function runTransformersSam2(pictures: Picture[], { x, y, width, height }: Box) {
  const folder = mkdtempSync(join(tmpdir(), "trackbench-"));
  try {
    const out = join(folder, "results.safetensors");
    // It counts pixels from their centres.
    const corners = [x, y, x + width, y + height].map((at) => `${at - 0.5}`);
    const script = join(repository, "models/sam2/testing/transformers-sam2.py");
    const input = Buffer.concat(pictures.map(({ data }) => data));
    const printed = execFileSync(python(), [script, ...corners, out], { input, stdio: "pipe" });
    return {
      results: readSafetensors(readFileSync(out), out),
      seconds: JSON.parse(printed.toString()) as number[],
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
