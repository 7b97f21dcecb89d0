import { type FormatName, FORMATS } from "../../shared/formats/catalogue.ts";
import type { FilePattern } from "../../shared/formats/format.ts";
import { loadFormat } from "../../shared/formats/load-format.ts";
import { trackEvalWarnings } from "../../shared/formats/mot/mot-classes.ts";
import { toDataset } from "../../shared/formats/writing/to-dataset.ts";
import { boxCount } from "../../shared/formats/text/wording.ts";
import { UserError } from "../../shared/user-error.ts";
import { ASSUMED_FPS } from "../../shared/video.ts";
import { readAnnotations, type ReadOptions } from "./read-annotations.ts";
import { meansOneFile, writeLayout, writeOneFile } from "./write-annotations.ts";
import { writeFolderOrZip } from "./write-folder.ts";

/** Their boxes are parts of the picture, so a guess at its size would misplace them all. */
const RELATIVE: FormatName[] = ["yolo", "label-studio"];
/** Those that state a video's size and length in their file of boxes. */
const DESCRIBING: FormatName[] = ["cvat", "coco", "tao", "viame", "label-studio"];

/** Reads annotations of any format and writes them in another, with no project between. */
export async function convertFile(
  path: string,
  { to, out, force }: { to: FormatName; out: string; force: boolean },
  options: ReadOptions = {},
): Promise<{ title: string; notes: string[] }> {
  const annotations = await readAnnotations(path, options);
  const { sequences } = annotations;
  const sizeless = sequences.some(({ width, height }) => !width || !height);
  if (sizeless && RELATIVE.includes(to))
    throw new UserError(
      `${FORMATS[to].title} needs the picture's size, which ${path} does not give. Add --video or --seqinfo.`,
    );
  // Results may have boxes with no ID only as a whole, which makes them detections.
  const detections = sequences.every(({ kind }) => kind === "detections");
  const looseBoxes = to === "mot-results" ? detections : (await loadFormat(to)).looseBoxes;
  const { dataset, notes, counted } = toDataset(annotations, { looseBoxes });
  if (to === "mot") notes.push(...trackEvalWarnings(counted));

  const oneFile = meansOneFile(out, to);
  const replaces: FilePattern[] = [];
  const { signal } = options;
  const written = oneFile
    ? await writeOneFile(out, to, dataset, { force, signal })
    : await writeFolderOrZip(out, { force, signal, replaces }, async (folder) => {
        const layout = await writeLayout(folder, to, dataset, signal);
        replaces.push(...layout.replaces);
        return layout;
      });

  const describes = DESCRIBING.includes(to) || (!oneFile && (to === "mot" || to === "otb"));
  if (describes && (sizeless || sequences.some(({ frames }) => !frames)))
    notes.push("With no --video or --seqinfo, the length and picture size are those that the boxes reach.");
  if (to === "csv" && sequences.some(({ fps }) => !fps))
    notes.push(`With no --video or --seqinfo, times are for ${ASSUMED_FPS} frames a second.`);
  return {
    title: `Converted ${boxCount(written.boxes)} from ${FORMATS[annotations.format].title} to ${out}`,
    notes: [...annotations.notes, ...notes, ...written.notes],
  };
}
