import { statSync } from "node:fs";
import { extname } from "node:path";
import type { ExchangeResults } from "../../shared/calls/exchange.ts";
import { ANNOTATION_EXTENSIONS } from "../../shared/formats/catalogue.ts";
import { recognise } from "../annotation-files/read-annotations.ts";
import { findVideos } from "../find-videos.ts";

export async function kindOfPath(path: string): Promise<ExchangeResults["kindOfPath"]> {
  const stats = statSync(path, { throwIfNoEntry: false });
  // A faulty file is not recognised, and its reader is the one that can say why.
  if (stats?.isFile() && ANNOTATION_EXTENSIONS.includes(extname(path).slice(1).toLowerCase()))
    return "annotations";
  if ((await recognise(path)) === null) return "other";
  return stats?.isDirectory() && (await findVideos(path)) === null ? "sequence" : "annotations";
}
