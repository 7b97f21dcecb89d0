import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import yazl from "yazl";
import { scratchFolder } from "../../../build/testing/test-data.ts";
import type { FormatName } from "../../../shared/formats/catalogue.ts";
import { convertFile } from "../convert-file.ts";
import { readAnnotations, type ReadOptions } from "../read-annotations.ts";

export type Contents = Record<string, string | Uint8Array>;

export const VIDEO = { name: "lobby", frames: 20, width: 200, height: 100, fps: 10 };

/** A scratch folder called `lobby`, with these files. */
export function folderWith(contents: Contents): string {
  const folder = join(scratchFolder(), "lobby");
  mkdirSync(folder);
  for (const [name, text] of Object.entries(contents)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

export function zipOf(contents: Contents): Promise<Buffer> {
  const zip = new yazl.ZipFile();
  for (const [name, text] of Object.entries(contents)) zip.addBuffer(Buffer.from(text), name);
  zip.end();
  return buffer(zip.outputStream);
}

/** What was read, with the first sequence's rows by frame and ID. */
export async function read(path: string, options?: ReadOptions) {
  const annotations = await readAnnotations(path, options);
  const [sequence] = annotations.sequences;
  const rows = [...sequence!.rows].sort((a, b) => a.frame - b.frame || (a.id ?? -1) - (b.id ?? -1));
  return { ...annotations, sequence: sequence!, rows };
}

/** Reads the first of these files. */
export const readFirst = (contents: Contents, options?: ReadOptions) =>
  read(join(folderWith(contents), Object.keys(contents)[0]!), options);

/** Converts the first of these files, and gives the text of one that was written. */
export async function converted(contents: Contents, to: FormatName, outName: string, options?: ReadOptions) {
  const folder = folderWith(contents);
  const out = join(scratchFolder(), outName);
  const report = await convertFile(
    join(folder, Object.keys(contents)[0]!),
    { to, out, force: false },
    options,
  );
  return { ...report, out, text: (inner = "") => readFileSync(join(out, inner), "utf8") };
}
