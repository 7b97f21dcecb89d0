import { createHash } from "node:crypto";
import { open } from "node:fs/promises";

const SAMPLES = 16;
const SAMPLE_BYTES = 32 * 1024;

/** A hash of `label`, and of each file's length and evenly spread samples. Small files are hashed whole. */
export async function fingerprintOf(paths: string[], label = ""): Promise<string> {
  const hash = createHash("sha256").update(label);
  const sample = Buffer.alloc(SAMPLE_BYTES);
  for (const path of paths) {
    const file = await open(path);
    try {
      const { size } = await file.stat();
      hash.update(`:${size}:`);
      const stride = Math.max(SAMPLE_BYTES, (size - SAMPLE_BYTES) / (SAMPLES - 1));
      for (let index = 0; index < SAMPLES && index * stride < size; index++) {
        const { bytesRead } = await file.read(sample, 0, SAMPLE_BYTES, Math.round(index * stride));
        hash.update(sample.subarray(0, bytesRead));
      }
    } finally {
      await file.close();
    }
  }
  return hash.digest("hex").slice(0, 32);
}
