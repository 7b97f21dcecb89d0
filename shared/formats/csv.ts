import type { NamedValue } from "../project/records.ts";
import { UserError } from "../user-error.ts";
import type { Dataset } from "./annotations.ts";
import { cellText, splitCells, textCell } from "./table/cells.ts";
import { CSV, CSV_OF_CORNERS } from "./table/dialects.ts";
import { valueOf } from "./rows/extras.ts";
import { eachFile, type Files, type Format, type Part } from "./format.ts";
import { fromCorners } from "./rows/geometry.ts";
import { decimal, idOrNull, orNull } from "./rows/numbers.ts";
import { PackedRows } from "./rows/packed-rows.ts";
import { sequenceNameOf } from "./reading/paths.ts";
import type { Reading } from "./reading/reading.ts";
import { firstRows, headerAmong, namesField } from "./reading/recognise.ts";
import { newRow } from "./row.ts";
import type { Layout } from "./table/table-layout.ts";
import { type Cells, tableReader } from "./table/table-reader.ts";
import { lineError, quote } from "./text/wording.ts";

const COLUMNS = "frame,time,id,label,x,y,width,height,score,visibility,ignore,occluded,mot_class,video";
const [SCORE, VISIBILITY, MOT_CLASS, LABEL, IGNORE, OCCLUDED, VIDEO] = [6, 7, 8, 9, 10, 11, 12];
const ATTRIBUTE_COLUMN = /^(box|track)\.(.+)/is;

const textOf = ({ all, layout }: Cells, field: number) => cellText(all[layout.cellOf[field]!] ?? "");

/** The columns that hold attributes. A note names those that hold nothing known. */
function attributeColumns({ header, delimiter, cellOf }: Layout, reading: Reading) {
  const names = splitCells(header ?? "", delimiter);
  const unread = names.filter(
    (name, at) => name !== "" && !cellOf.includes(at) && !ATTRIBUTE_COLUMN.test(name),
  );
  if (unread.length > 0)
    reading.note(`These columns were not read: ${unread.slice(0, 10).map(quote).join(", ")}.`);
  return names.flatMap((title, at) => {
    const [, scope, name] = ATTRIBUTE_COLUMN.exec(title) ?? [];
    return name ? [{ at, name, ofTrack: scope?.toLowerCase() === "track" }] : [];
  });
}

async function read(path: string, files: Files, reading: Reading): Promise<Part[]> {
  const shown = files.shown(path);
  const names = headerAmong(firstRows(await files.head(path)).above);
  if (names.length === 0)
    throw new UserError(`${shown} has no header that names its columns, such as ${CSV.shape}. Add one.`);
  const dialect =
    namesField(names, CSV, "width") || !namesField(names, CSV_OF_CORNERS, "right") ? CSV : CSV_OF_CORNERS;
  const videos = new Map<string, { rows: PackedRows; trackAttributes: Map<number, readonly NamedValue[]> }>();
  const videoNamed = (name: string) => {
    if (!videos.has(name)) reading.countSequence();
    return (
      videos.get(name) ?? videos.set(name, { rows: new PackedRows(), trackAttributes: new Map() }).get(name)!
    );
  };
  let columns: ReturnType<typeof attributeColumns> | undefined;
  let firstFrame: 0 | 1 = 1;

  function flag(cells: Cells, field: number, line: number): boolean {
    const text = textOf(cells, field);
    if (/^(0(\.0*)?|false|no|)$/i.test(text)) return false;
    if (/^(1(\.0*)?|true|yes)$/i.test(text)) return true;
    throw lineError(shown, line, `${dialect.fields[field]!.name} is ${quote(text)}. Write 0 or 1.`);
  }

  const reader = tableReader(shown, dialect, { allowNan: true }, (values, line, cells) => {
    const [x, y, third, fourth] = [values[2]!, values[3]!, values[4]!, values[5]!];
    const box = dialect === CSV ? { x, y, width: third, height: fourth } : fromCorners(x, y, third, fourth);
    const row = newRow(values[0]!, idOrNull(values[1]!), box, reading.labelName(textOf(cells, LABEL)));
    row.score = orNull(values[SCORE]!);
    row.visibility = orNull(values[VISIBILITY]!);
    row.motClass = orNull(values[MOT_CLASS]!);
    row.ignore = flag(cells, IGNORE, line);
    row.occluded = flag(cells, OCCLUDED, line);
    if (row.frame === 0) firstFrame = 0;

    const filled = (columns ??= attributeColumns(cells.layout, reading)).filter(({ at }) => cells.all[at]);
    const listOf = (ofTrack: boolean) =>
      reading.shared(
        filled
          .filter((column) => column.ofTrack === ofTrack)
          .map(({ at, name }) => ({ name, value: valueOf(cellText(cells.all[at]!)) })),
      );
    const { rows, trackAttributes } = videoNamed(textOf(cells, VIDEO) || sequenceNameOf(path));
    row.attributes = listOf(false);
    const ofTrack = listOf(true);
    if (ofTrack && row.id !== null) trackAttributes.set(row.id, ofTrack);
    reading.countRows();
    rows.push(row, line);
  });
  reading.note(...(await files.feed(path, reader)).notes);
  reading.note(`Read as a plain CSV, with frames from ${firstFrame} and pixels from 0.`);
  if (videos.size === 0) videoNamed(sequenceNameOf(path));
  return [...videos].map(([name, { rows, trackAttributes }]) => {
    if (firstFrame === 0) rows.update((row) => row.frame++);
    return { stated: { name }, fileOf: () => shown, rows: () => rows, firstFrame, trackAttributes };
  });
}

function* lines({ labels, sequences }: Dataset): Iterable<string> {
  const defined = labels.flatMap(({ attributes }) => attributes);
  const ofBoxes = [...new Set(defined.filter((one) => one.changesOverTime).map(({ name }) => name))];
  const held = sequences.flatMap(({ trackAttributes }) => [...trackAttributes.values()].flat());
  const ofTracks = [...new Set(held.map(({ name }) => name))];
  const titles = [...ofBoxes.map((name) => `box.${name}`), ...ofTracks.map((name) => `track.${name}`)];
  yield `${[COLUMNS, ...titles.map(textCell)].join()}\n`;

  const optional = (value: number | null) => (value === null ? "" : decimal(value));
  const cells = (names: string[], list: readonly NamedValue[] = []) =>
    names
      .map((name) => list.find((attribute) => attribute.name === name)?.value ?? "")
      .map((value) => `,${typeof value === "string" ? textCell(value) : value}`)
      .join("");
  for (const {
    name,
    fps,
    rows,
    trackAttributes,
    timeOf = (frame: number) => (frame - 1) / fps,
  } of sequences) {
    const video = textCell(name);
    for (const row of rows) {
      const start = `${row.frame},${timeOf(row.frame).toFixed(4)},${row.id ?? -1},${textCell(row.label)}`;
      const box = `${decimal(row.x)},${decimal(row.y)},${decimal(row.width)},${decimal(row.height)}`;
      const state = `${optional(row.score)},${optional(row.visibility)},${+row.ignore},${row.occluded ? 1 : 0}`;
      const attributes = cells(ofBoxes, row.attributes) + cells(ofTracks, trackAttributes.get(row.id!));
      yield `${start},${box},${state},${row.motClass},${video}${attributes}\n`;
    }
  }
}

export const csv: Format = {
  read: eachFile(read),
  lacks: [],
  looseBoxes: true,
  write: (dataset) => [{ path: "tracks.csv", text: lines(dataset) }],
};
