import { statSync } from "node:fs";
import type { ExchangeResults } from "../../shared/calls/exchange.ts";
import { ANNOTATION_EXTENSIONS } from "../../shared/formats/catalogue.ts";
import { recognise } from "../annotation-files/read-annotations.ts";
import { findVideos } from "../video/find-videos.ts";
import { extensionOf } from "../video/extensions.ts";

export async function kindOfPath(path: string): Promise<ExchangeResults["kindOfPath"]> {
  const stats = statSync(path, { throwIfNoEntry: false });
  // A faulty file is not recognised, and its reader is the one that can say why.
  if (stats?.isFile() && ANNOTATION_EXTENSIONS.includes(extensionOf(path))) return "annotations";
  if ((await recognise(path)) === null) return "other";
  return stats?.isDirectory() && (await findVideos(path)) === null ? "sequence" : "annotations";
}
