import { subtle } from "node:crypto";
import { readFile } from "node:fs/promises";
import { UserError } from "../../shared/user-error.ts";
import type { ModelFile } from "../catalogue.ts";

export const sha256Of = async (file: Buffer<ArrayBuffer>): Promise<string> =>
  Buffer.from(await subtle.digest("SHA-256", file)).toString("hex");

/** Damaged weights would often still run, and give wrong boxes. */
export async function readModelFile({ path, sha256, id }: ModelFile): Promise<Buffer> {
  const file = await readFile(path);
  if ((await sha256Of(file)) !== sha256)
    throw new UserError(
      `${path} is damaged or was changed. Remove the model ${id}, then download or add it again.`,
    );
  return file;
}
