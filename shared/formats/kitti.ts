import type { NamedValue } from "../project/records.ts";
import type { LabelledRow } from "./annotations.ts";
import { splitCells } from "./table/cells.ts";
import { KITTI } from "./table/dialects.ts";
import { eachFile, type Files, type Format, linesOf } from "./format.ts";
import { corners, fromCorners } from "./rows/geometry.ts";
import { motClassFor, PEDESTRIAN } from "./mot/mot-classes.ts";
import { decimal, idOrNull, orNull, padded } from "./rows/numbers.ts";
import { folderOf } from "./reading/paths.ts";
import { readTable } from "./table/read-table.ts";
import { newRow } from "./row.ts";

const DONT_CARE = "DontCare";
const SEQMAP = "evaluate_tracking.seqmap.training";
/** The size, place and rotation in 3D, as KITTI's development kit marks them unknown. */
const NO_3D = "-1 -1 -1 -1000 -1000 -1000 -10";
const [PARTLY, LARGELY] = [1, 2];

async function lengthInSeqmap(root: string, name: string, files: Files): Promise<number | undefined> {
  const path = await files.find(root, SEQMAP);
  const lines = path ? (await files.smallText(path)).split("\n") : [];
  const cells = lines.map((line) => splitCells(line, " ")).find(([first]) => first === name);
  return cells && Number(cells[3]);
}

const level = ({ attributes }: LabelledRow, name: string): number | undefined => {
  const value = attributes?.find((attribute) => attribute.name === name)?.value;
  return typeof value === "number" ? value : undefined;
};

/** TrackEval takes "person" for a sitting one, which it does not score. */
const typeOf = (label: string) => (label === "person" ? "Pedestrian" : label.replace(/[\s\p{Cc}"']+/gu, "_"));

function line(row: LabelledRow, scored: boolean, notes: Set<string>): string {
  const type = row.ignore ? DONT_CARE : typeOf(row.label);
  if (type !== row.label)
    notes.add(
      row.ignore
        ? `KITTI has no ignore flag, so ignored boxes became ${DONT_CARE} and lost their label.`
        : `The label ${row.label} is written as ${type}.`,
    );
  const levels = row.ignore
    ? "-1 -1"
    : `${decimal(level(row, "truncation") ?? 0)} ${decimal(level(row, "occlusion") ?? (row.occluded ? PARTLY : 0))}`;
  if (row.score !== null && !scored) notes.add("Confidences were left out, as only some boxes have one.");
  if (row.attributes?.some(({ name }) => name !== "truncation" && name !== "occlusion"))
    notes.add("KITTI has no room for attributes, apart from truncation and occlusion.");
  const score = scored ? ` ${decimal(row.score ?? 1)}` : "";
  return `${row.frame - 1} ${row.id ?? -1} ${type} ${levels} -10 ${corners(row).join(" ")} ${NO_3D}${score}\n`;
}

export const kitti: Format = {
  read: eachFile(async (path, files, reading) => {
    const { part } = await readTable(path, KITTI, files, reading, (values, { all, layout }) => {
      const type = all[layout.cellOf[2]!]!;
      const box = fromCorners(values[6]!, values[7]!, values[8]!, values[9]!);
      const row = newRow(values[0]! + 1, idOrNull(values[1]!), box, reading.labelName(type));
      const [truncation, occlusion] = [values[3]!, values[4]!];
      const attributes: NamedValue[] = [];
      if (truncation > 0) attributes.push({ name: "truncation", value: truncation });
      if (occlusion > PARTLY) attributes.push({ name: "occlusion", value: occlusion });
      row.attributes = reading.shared(attributes);
      row.occluded = occlusion === PARTLY || occlusion === LARGELY;
      row.score = orNull(values[17]!);
      row.ignore = type.toLowerCase() === DONT_CARE.toLowerCase();
      if (row.ignore) {
        row.motClass = motClassFor("distractor");
        reading.note(`${DONT_CARE} regions were read as ignored boxes.`);
      } else if (type === "Pedestrian") row.motClass = PEDESTRIAN;
      else if (type === "Person") row.motClass = motClassFor("static person");
      if (values[10]! > 0) reading.skip("3D box");
      return row;
    });
    const root = folderOf(folderOf(path));
    const { name } = part.stated;
    const frames = await lengthInSeqmap(root, name, files);
    return { ...part, stated: { name, frames }, pictures: [`${root}/image_02/${name}`] };
  }),
  lacks: ["motClass", "visibility"],
  looseBoxes: true,
  imagePath: (name, frame) => `image_02/${name}/${padded(frame - 1)}.png`,
  *write({ sequences }, notes) {
    for (const { name, rows, trackAttributes } of sequences) {
      if ([...trackAttributes.values()].some(({ length }) => length > 0))
        notes.add("KITTI has no room for the attributes of tracks.");
      // Every line needs as many columns as the first.
      let scored: boolean | undefined;
      const text = linesOf(rows, (row) => line(row, (scored ??= row.score !== null), notes));
      yield { path: `label_02/${name}.txt`, text };
    }
    const cell = (name: string) => (name.includes(" ") ? `"${name}"` : name);
    const text = sequences
      .map(({ name, frames }) => `${cell(name)} empty 000000 ${padded(frames)}\n`)
      .join("");
    yield { path: SEQMAP, text, side: true };
  },
};
