import { existsSync } from "node:fs";
import { readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { NETWORKS, type ModelFile, type NetworkName } from "../catalogue.ts";
import { partialPath } from "./download.ts";

const recordSchema = z.object({
  id: z.string().regex(/^[\p{L}\p{N}_-]+$/u),
  title: z.string(),
  network: z.enum(Object.keys(NETWORKS) as NetworkName[]),
  classes: z.array(z.string()),
  sha256: z.string(),
  taughtBy: z.string().optional(),
});

type ModelRecord = z.infer<typeof recordSchema>;

/** Only a hint for people: files are always told by their contents. */
const EXTENSIONS: Partial<Record<NetworkName, string>> = {
  detr: "safetensors",
  sam2: "safetensors",
  resnet18: "safetensors",
  onnx: "onnx",
  learned: "onnx",
  vittrack: "onnx",
};

export const pathIn = (folder: string, { id, network }: ModelRecord): string =>
  join(folder, `${id}.${EXTENSIONS[network] ?? "weights"}`);

export const recordPath = (folder: string, id: string): string => join(folder, `${id}.json`);

/** Writes a file so that it appears whole or not at all. The caller holds a lock that covers it. */
export async function place(
  path: string,
  content: AsyncIterable<Buffer> | Uint8Array | string,
): Promise<void> {
  try {
    await writeFile(partialPath(path), content, { flush: true });
    await rename(partialPath(path), path);
  } finally {
    await rm(partialPath(path), { force: true });
  }
}

/** Each added file has a record beside it, so that listing reads no weights. Other files are passed over. */
export async function addedModels(folder: string): Promise<ModelFile[]> {
  const names = existsSync(folder) ? await readdir(folder) : [];
  const read = async (name: string) =>
    recordSchema.parse(JSON.parse(await readFile(join(folder, name), "utf8")));
  const records = await Promise.allSettled(
    names
      .filter((name) => name.endsWith(".json"))
      .sort()
      .map(read),
  );
  return records
    .flatMap((record) => (record.status === "fulfilled" ? [record.value] : []))
    .map((record) => ({ ...record, path: pathIn(folder, record) }))
    .filter(({ path }) => existsSync(path));
}

/** An ID made from a file's name, which is safe as a file name and as an argument. */
export function freeId(name: string, taken: string[]): string {
  const words = name.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? ["model"];
  const stem = [...words.join("-")].slice(0, 48).join("");
  let id = stem;
  for (let copy = 2; taken.includes(id); copy++) id = `${stem}-${copy}`;
  return id;
}

/** The record comes last, so a model is never listed without its weights. */
export async function saveAddedModel(
  folder: string,
  record: ModelRecord,
  content: AsyncIterable<Buffer> | Uint8Array,
): Promise<ModelFile> {
  const path = pathIn(folder, record);
  await place(path, content);
  await place(recordPath(folder, record.id), JSON.stringify(record));
  return { ...record, path };
}
