import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { deserialize, serialize } from "node:v8";
import type { Video } from "../../shared/project/records.ts";
import { ColourBook } from "../../shared/review/scene/colour-book.ts";
import { homePath } from "../home.ts";
import { LOOK_REVISION } from "../tracking/look-at-frames.ts";
import { writeWhole } from "../write-whole.ts";

const pathOf = ({ fingerprint }: Video) =>
  homePath("cache", "colours", createHash("sha256").update(`${LOOK_REVISION} ${fingerprint}`).digest("hex"));

/** A cache that is missing or unreadable only means reading the pictures again. */
export function loadColours(video: Video): ColourBook {
  try {
    return new ColourBook(new Map(deserialize(readFileSync(pathOf(video))) as ColourBook["pages"]));
  } catch {
    return new ColourBook();
  }
}

export const saveColours = (video: Video, { pages }: ColourBook): Promise<void> =>
  writeWhole(pathOf(video), true, (draft) => writeFile(draft, serialize(pages))).catch(() => undefined);
