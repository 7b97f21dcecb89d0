import type { NamedValue } from "../project/records.ts";
import type { Dataset, LabelledRow, OutSequence } from "./annotations.ts";
import { bareNumber, cellText, parseDecimal, textCell } from "./table/cells.ts";
import { VIAME } from "./table/dialects.ts";
import { extrasOf, setAttributes, valueOf } from "./rows/extras.ts";
import { eachFile, type Files, type Format, linesOf, type Part } from "./format.ts";
import { corners, enclosing } from "./rows/geometry.ts";
import { classByName } from "./writing/losses.ts";
import { PEDESTRIAN } from "./mot/mot-classes.ts";
import { decimal, idOrNull, orNull, padded } from "./rows/numbers.ts";
import { folderOf } from "./reading/paths.ts";
import { readTable } from "./table/read-table.ts";
import type { Reading } from "./reading/reading.ts";
import { newRow } from "./row.ts";
import { lineError, quote } from "./text/wording.ts";

const HEADER =
  "# 1: Detection or Track-id,2: Video or Image Identifier,3: Unique Frame Identifier," +
  "4-7: Img-bbox(TL_x,TL_y,BR_x,BR_y),8: Detection or Length Confidence," +
  "9: Target Length (0 or -1 if invalid),10-11+: Repeated Species,Confidence Pairs or Attributes\n";
/** A track has one type in VIAME, so a box that differs from its track says so in this attribute. */
const OWN_LABEL = "box_label";
const TAGGED = /^\((atr|trk-atr|note|kp|poly|hole)\)\s*(.*)/s;
const SHAPES = new Map([
  ["poly", "polygon"],
  ["kp", "point"],
]);

/** What follows the nine fixed columns: pairs of a type and its confidence, then tagged cells. */
function readTail(cells: string[], reading: Reading, fail: (problem: string) => Error) {
  const tail = {
    type: "",
    confidence: null as number | null,
    box: [] as NamedValue[],
    track: [] as NamedValue[],
  };
  const notes: string[] = [];
  for (let at = 0; at < cells.length; at++) {
    // Only a type has a number after it, whatever it is called.
    const number = bareNumber(cells[at + 1] ?? "");
    const [, tag, rest = ""] = (number === null && TAGGED.exec(cells[at]!)) || [];
    if (tag === "atr" || tag === "trk-atr") {
      const [, name = "", value = ""] = /^(\S*)\s*(.*)/s.exec(rest)!;
      (tag === "atr" ? tail.box : tail.track).push({ name, value: valueOf(value) });
    } else if (tag === "note") notes.push(rest);
    else if (tag) {
      if (SHAPES.has(tag)) reading.skip(SHAPES.get(tag)!);
    } else if (cells[at] !== "") {
      const type = cellText(cells[at]!);
      const next = cells[at + 1] ?? "";
      if (number === null && (tail.confidence !== null || !(next === "" || TAGGED.test(next))))
        throw fail(`the type ${quote(type)} has ${quote(next)} for its confidence. Give it a number.`);
      const confidence = number === null ? 1 : parseDecimal(number);
      if (number !== null) at++;
      if (tail.confidence !== null) reading.note("Where a box has several types, the likeliest was taken.");
      if (confidence > (tail.confidence ?? -Infinity)) Object.assign(tail, { type, confidence });
    }
  }
  if (notes.length > 0) tail.box.push({ name: "note", value: notes.join("; ") });
  return tail;
}

async function read(path: string, files: Files, reading: Reading): Promise<Part> {
  const tracks = new Map<number, { frame: number; type: string; attributes: Map<string, NamedValue> }>();
  let anyScore = false;
  const { part, rows, above } = await readTable(
    path,
    VIAME,
    files,
    reading,
    (values, { all, layout }, line) => {
      const fail = (problem: string) => lineError(files.shown(path), line, problem);
      const tail = readTail(all.slice(layout.cellOf[0]! + VIAME.fields.length), reading, fail);
      const [left, top, right, bottom] = [values[3]!, values[4]!, values[5]!, values[6]!];
      // DIVE takes the corners in either order.
      if (right < left || bottom < top)
        reading.note("Where a box's corners were in the wrong order, they were swapped.");
      const box = enclosing([left, right], [top, bottom]);
      const row = newRow(values[2]! + 1, idOrNull(values[0]!), box, null);
      const confidence = orNull(values[7]!) ?? 1;
      row.score = confidence === 1 ? (tail.confidence ?? 1) : confidence;
      anyScore ||= row.score !== 1;
      if (values[8]! > 0 && !tail.box.some(({ name }) => name === "length"))
        tail.box.push({ name: "length", value: values[8]! });
      const own = tail.box.find(({ name }) => name === OWN_LABEL);
      if (own || row.id === null) row.label = reading.labelName(String(own?.value ?? tail.type));
      setAttributes(
        row,
        tail.box.filter((attribute) => attribute !== own),
        reading,
      );
      if (row.id === null) return row;

      // As in DIVE, a track's last row gives its type.
      const track = tracks.get(row.id) ?? {
        frame: -Infinity,
        type: "",
        attributes: new Map<string, NamedValue>(),
      };
      if (track.type !== tail.type && track.frame > -Infinity)
        reading.note("Where a track's rows name different types, that of its last row was taken.");
      if (row.frame > track.frame) Object.assign(track, { frame: row.frame, type: tail.type });
      for (const attribute of tail.track) track.attributes.set(attribute.name, attribute);
      tracks.set(row.id, track);
      return row;
    },
  );
  rows.update((row) => {
    row.label ??= reading.labelName(tracks.get(row.id!)?.type || "unknown");
    if (!anyScore) row.score = null;
  });

  const metadata = above.find(({ text }) => /^\W*metadata/.test(text))?.text ?? "";
  const [fps, frames, width, height] = ["fps", "frames", "width", "height"].map((key) =>
    Number(new RegExp(`\\b${key}: *([\\d.]+)`, "i").exec(metadata)?.[1]),
  );
  const trackAttributes = new Map(
    [...tracks].map(([id, { attributes }]) => [id, reading.shared([...attributes.values()]) ?? []]),
  );
  const { name } = part.stated;
  const pictures = [`${folderOf(path)}/${name}`];
  return { ...part, stated: { name, fps, frames, width, height }, trackAttributes, pictures };
}

function lines(dataset: Dataset, sequence: OutSequence, notes: Set<string>): Iterable<string> {
  const types = new Map<number | null, string>();

  function cell(tag: string, { name, value }: NamedValue): string {
    const word = name.replace(/\s+/g, "_");
    if (word !== name) notes.add(`The attribute ${name} is written as ${word}.`);
    return value === "" ? "" : `,${textCell(`(${tag}) ${word} ${value}`)}`;
  }

  function line(row: LabelledRow): string {
    if (!types.has(row.id)) types.set(row.id, row.label);
    const type = types.get(row.id)!;
    const implied = classByName(dataset, row.label) === PEDESTRIAN ? PEDESTRIAN : null;
    const own = extrasOf(row, implied).filter(({ name }) => name !== "score");
    if (type !== row.label) own.push({ name: OWN_LABEL, value: row.label });
    const tail = [
      ...[...own, ...(row.attributes ?? [])].map((attribute) => cell("atr", attribute)),
      ...(sequence.trackAttributes.get(row.id!) ?? []).map((attribute) => cell("trk-atr", attribute)),
    ];
    const score = decimal(row.score ?? 1);
    const place = `${row.id},${padded(row.frame)}.jpg,${row.frame - 1},${corners(row).join()}`;
    return `${place},${score},-1,${textCell(type)},${score}${tail.join("")}\n`;
  }

  const { fps, frames, width, height } = sequence;
  const metadata = `# metadata,fps: ${fps},frames: ${frames},width: ${width},height: ${height}\n`;
  return linesOf(sequence.rows, line, HEADER + metadata);
}

export const viame: Format = {
  read: eachFile(read),
  lacks: [],
  looseBoxes: false,
  imagePath: (name, frame) => `${name}/${padded(frame)}.jpg`,
  write: (dataset, notes) =>
    dataset.sequences.map((sequence) => ({
      path: `${sequence.name}.csv`,
      text: lines(dataset, sequence, notes),
    })),
};
