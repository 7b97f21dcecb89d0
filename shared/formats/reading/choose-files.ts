import { UserError } from "../../user-error.ts";
import { type FormatName, FORMATS } from "../catalogue.ts";
import type { Files } from "../format.ts";
import { folderOf, nameOf } from "./paths.ts";
import type { Reading } from "./reading.ts";
import { recogniseText } from "./recognise.ts";
import { grouped } from "../text/wording.ts";

const ANNOTATIONS = /\.(txt|csv|tsv|xml|json)$/i;
/** Files that come with annotations, and hold no boxes. */
const SIDE_FILE =
  /(^|\/)(seqmaps\/.*|(labels|classes|train|val|valid|test|list|readme|licen[cs]e)\.txt|(source-frames|identities)\.csv|label-config\.xml|dataset_meta\.json)$/i;
const GROUND_TRUTH = /(^|\/)gt\.txt$/i;
const ONE_OBJECT = /(^|\/)groundtruth(_rect)?(\.\d+)?\.txt$/i;
const NUMBERED = /\d\.txt$/i;

/** The format whose reader reads this one too. */
const familyOf = (format: FormatName): FormatName =>
  format === "mot-results" || format === "cvat-mot" ? "mot" : format === "tao" ? "coco" : format;

/** The format of one file. What is like no other is left to the reader that its first mark suggests, to say why. */
export async function formatOfFile(path: string, files: Files): Promise<FormatName> {
  const head = await files.head(path);
  const bracket = /^\s*(<[?!\w]|\{|\[\s*[{\]])/.exec(head)?.[1]?.[0];
  const suggested = bracket === "<" ? "cvat" : bracket === "{" ? "coco" : bracket ? "label-studio" : "mot";
  return recogniseText(head, path) ?? suggested;
}

/** Of all that lies in a folder or zip, the files that hold its boxes, and their format. */
export async function chooseFiles(
  root: string,
  all: string[],
  files: Files,
  reading: Reading,
): Promise<{ format: FormatName; paths: string[] }> {
  const told = reading.options.format;
  const inner = (path: string) => path.slice(root.length + 1);
  const candidates = all.filter((path) => ANNOTATIONS.test(path) && !SIDE_FILE.test(inner(path)));
  const wanted = (format: FormatName) => !told || familyOf(told) === format;

  const truths = candidates.filter((path) => GROUND_TRUTH.test(path));
  const plainTruth = truths.length > 0 && (await formatOfFile(truths[0]!, files)) === "mot";
  if (plainTruth && wanted("mot") && told !== "mot-results") {
    notePassedOver(candidates.filter((path) => !GROUND_TRUTH.test(path)).map(inner), reading);
    // A benchmark's test sequences come without their ground truth.
    const annotated = new Set(truths.flatMap((path) => [folderOf(path), folderOf(folderOf(path))]));
    const bare = all.filter((path) => nameOf(path) === "seqinfo.ini" && !annotated.has(folderOf(path)));
    return { format: told ?? "mot", paths: [...truths, ...bare].sort() };
  }
  const objects = candidates.filter((path) => ONE_OBJECT.test(path));
  if (objects.length > 0 && wanted("otb")) return { format: "otb", paths: objects };

  // KITTI's folders of calibration and GPS data are tables of numbers too.
  const kitti = wanted("kitti") ? candidates.filter((path) => nameOf(folderOf(path)) === "label_02") : [];
  const found = await sortByFormat(kitti.length > 0 ? kitti : candidates, files);
  const formats = [...found.keys()].filter((format) => format !== null).filter(wanted);
  if (formats.length > 1) {
    const examples = formats.map((format) => `${inner(found.get(format)![0]!)} (${FORMATS[format].title})`);
    throw new UserError(
      `${reading.source} has files of several formats: ${examples.join(", ")}. Name one file, or the format.`,
    );
  }
  const paths = formats[0] ? found.get(formats[0])! : told ? candidates : [];
  if (paths.length === 0)
    throw new UserError(`${reading.source} has no annotations in a known format. Is this the right one?`);
  const chosen = new Set(paths);
  notePassedOver(candidates.filter((path) => !chosen.has(path)).map(inner), reading);
  return { format: told ?? formats[0]!, paths };
}

async function sortByFormat(paths: string[], files: Files): Promise<Map<FormatName | null, string[]>> {
  const found = new Map<FormatName | null, string[]>();
  const yoloFolders = new Set<string>();
  const formats: (FormatName | null)[] = [];
  const isYolo = (path: string) => NUMBERED.test(path) && yoloFolders.has(folderOf(path));
  for (const path of paths) {
    // One look does for a folder with a file for every frame.
    const format = isYolo(path) ? "yolo" : recogniseText(await files.head(path), path);
    if (format === "yolo") yoloFolders.add(folderOf(path));
    formats.push(format);
  }
  for (const [index, path] of paths.entries()) {
    const format = isYolo(path) ? "yolo" : formats[index]!;
    if (!found.get(format)?.push(path)) found.set(format, [path]);
  }
  return found;
}

function notePassedOver(paths: string[], reading: Reading): void {
  const more = paths.length > 3 ? ` and ${grouped(paths.length - 3)} more` : "";
  if (paths.length > 0) reading.note(`Not read: ${paths.slice(0, 3).join(", ")}${more}.`);
}
