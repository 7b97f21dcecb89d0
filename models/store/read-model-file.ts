import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { readFile } from "node:fs/promises";
import { UserError } from "../../shared/user-error.ts";
import type { ModelFile } from "../catalogue.ts";
import type { Weights } from "../graph/tensor.ts";

/** Large enough to be quick, and small enough that the thread is never held for long. */
export async function* piecesOf(path: string): AsyncIterable<Buffer> {
  yield* createReadStream(path, { highWaterMark: 2 ** 21 });
}

export async function sha256Of(path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const piece of piecesOf(path)) hash.update(piece);
  return hash.digest("hex");
}

/** Damaged weights would often still run, and give wrong boxes. */
async function verify({ path, sha256, id }: ModelFile): Promise<void> {
  if ((await sha256Of(path)) !== sha256)
    throw new UserError(
      `${path} is damaged or was changed. Remove the model ${id}, then download or add it again.`,
    );
}

export async function readModelFile(model: ModelFile): Promise<Buffer> {
  await verify(model);
  return readFile(model.path);
}

/** It hashes the whole file, so call it only where the built network is not in the cache. */
export async function readModelWeights(model: ModelFile): Promise<Weights> {
  await verify(model);
  return (await import("../checkpoint/read-weights.ts")).readWeights(model.path);
}
