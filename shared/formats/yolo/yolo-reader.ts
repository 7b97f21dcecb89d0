import { parse } from "yaml";
import { UserError } from "../../user-error.ts";
import { YOLO } from "../table/dialects.ts";
import type { Facts, Files, Part } from "../format.ts";
import { inPixels, needSize } from "../rows/geometry.ts";
import { isObject } from "../text/json-values.ts";
import { MAX_LABELS } from "../reading/limits.ts";
import { parseLabels } from "../mot/mot-classes.ts";
import { readFacts } from "../mot/mot.ts";
import { idOrNull, orNull } from "../rows/numbers.ts";
import { PackedRows } from "../rows/packed-rows.ts";
import { folderOf, sequenceNameOf, stemOf } from "../reading/paths.ts";
import type { Reading } from "../reading/reading.ts";
import { newRow, type Row } from "../row.ts";
import { isClass } from "../rows/row-problems.ts";
import { tableReader } from "../table/table-reader.ts";
import { lineError } from "../text/wording.ts";

const NAME_FILES = ["data.yaml", "dataset.yaml", "data.yml", "obj.names", "classes.txt", "labels.txt"];
const NAMELESS = /^(frames?|img|image|)$/i;

/** A video's files: those of one folder whose names differ only in their last number. */
interface Series {
  folder: string;
  prefix: string;
  paths: Map<number, string>;
}

function groupSeries(paths: string[], files: Files): Series[] {
  const groups = new Map<string, Series>();
  for (const path of paths) {
    const stem = stemOf(path);
    const digits = /(?<!\d)\d+$/.exec(stem)?.[0];
    if (!digits)
      throw new UserError(
        `${files.shown(path)} has no frame number at the end of its name, as in 000001.txt.`,
      );
    const [folder, prefix] = [folderOf(path), stem.slice(0, -digits.length)];
    const series = groups.get(`${folder}/${prefix}`) ?? { folder, prefix, paths: new Map<number, string>() };
    const twin = series.paths.get(Number(digits));
    if (twin)
      throw new UserError(`${files.shown(path)} and ${files.shown(twin)} are of one frame. Remove one.`);
    groups.set(`${folder}/${prefix}`, series);
    series.paths.set(Number(digits), path);
  }
  return [...groups.values()];
}

/** Each class's label, from the nearest file that names them. Null where there is none. */
async function readNames(
  folder: string,
  files: Files,
  reading: Reading,
): Promise<Map<number, string | null> | null> {
  for (let level = 0; level < 4; level++, folder = folderOf(folder))
    for (const name of NAME_FILES) {
      const path = await files.find(folder, name);
      if (!path) continue;
      const [text, shown] = [await files.smallText(path), files.shown(path)];
      const { names, mot_classes: classes } = /\.ya?ml$/.test(name)
        ? parseYaml(text, shown)
        : { names: parseLabels(text, shown) };
      if (typeof names !== "object" || names === null) continue;
      const entries = Object.entries(names).map(([index, written]: [string, unknown]) => {
        const label = reading.label(
          typeof written === "string" || typeof written === "number" ? String(written) : "",
        );
        const motClass: unknown = Array.isArray(classes) ? classes[Number(index)] : null;
        if (label && isClass(motClass)) label.motClass = motClass;
        return [Number(index), label?.name ?? null] as const;
      });
      return new Map(entries);
    }
  return null;
}

function parseYaml(text: string, fileName: string): Record<string, unknown> {
  try {
    const value: unknown = parse(text, { logLevel: "error", uniqueKeys: false });
    return isObject(value) ? value : {};
  } catch (cause) {
    throw new UserError(
      `${fileName} is not valid YAML: ${(cause as Error).message.split("\n")[0]} Correct it.`,
    );
  }
}

async function imageCalled(stem: string, folder: string, files: Files): Promise<string | null> {
  for (const extension of ["jpg", "png", "jpeg"]) {
    const image = await files.find(folder, `${stem}.${extension}`);
    if (image) return image;
  }
  return null;
}

async function factsOf(
  { folder, prefix, paths }: Series,
  files: Files,
): Promise<{ stated: Facts; images: string }> {
  const own = prefix.replace(/[\s._-]$/, "");
  const name = NAMELESS.test(own)
    ? sequenceNameOf(`${folder.replace(/\/labels\/(train|val|test)$/, "")}/gt`)
    : own;
  const mirror = folder.replace(/^(.*\/)labels(_with_ids)?(\/|$)/, "$1images$3");
  const seqinfo = await files.find(folder, "seqinfo.ini");
  if (seqinfo) return { stated: await readFacts(seqinfo, name, files), images: mirror };
  const stem = stemOf(paths.values().next().value!);
  for (const images of [mirror, folder]) {
    const image = await imageCalled(stem, images, files);
    if (image) return { stated: { name, ...(await files.imageSize(image)) }, images };
  }
  return { stated: { name }, images: mirror };
}

/** A frame with no box often has no file, so the images and the style of name have a say too. */
async function countsFromZero({ paths, prefix }: Series, images: string, files: Files): Promise<boolean> {
  const digits = stemOf(paths.values().next().value!).length - prefix.length;
  const isCvat = prefix === "frame_" && digits === 6;
  if (paths.has(0) || isCvat) return true;
  for (const zero of ["0", "0".repeat(digits)])
    if (await imageCalled(prefix + zero, images, files)) return true;
  return false;
}

/**
 * Rows wait with columns 2 to 5 as their box, 6 as their visibility and 7 as their score, until all have shown
 * what those mean. Ultralytics and CVAT write `class cx cy w h [confidence] id`; FairMOT and DarkLabel
 * write `class id cx cy w h`.
 */
function columnReader() {
  let [secondWhole, sixthWhole] = [true, true];
  return {
    keep(frame: number, values: Float64Array): Row {
      const row = newRow(
        frame,
        null,
        { x: values[1]!, y: values[2]!, width: values[3]!, height: values[4]! },
        null,
      );
      row.motClass = values[0]!;
      row.visibility = orNull(values[5]!);
      row.score = orNull(values[6]!);
      secondWhole &&= Number.isInteger(row.x) && row.visibility !== null;
      if (row.visibility !== null && row.score === null) sixthWhole &&= Number.isInteger(row.visibility);
      return row;
    },
    interpret(row: Row): void {
      const [sixth, seventh] = [row.visibility, row.score];
      row.visibility = row.score = null;
      if (secondWhole && !sixthWhole)
        Object.assign(row, { id: idOrNull(row.x), x: row.y, y: row.width, width: row.height, height: sixth });
      else if (seventh !== null) Object.assign(row, { score: sixth, id: idOrNull(seventh) });
      else if (sixthWhole) row.id = idOrNull(sixth ?? -1);
      else row.score = sixth;
    },
  };
}

async function readSeries(series: Series, alone: boolean, files: Files, reading: Reading): Promise<Part> {
  const { paths, folder } = series;
  reading.countSequence();
  const { stated, images } = await factsOf(series, files);
  const firstFrame = (await countsFromZero(series, images, files)) ? 0 : 1;
  reading.note(`Frames were taken from the numbers in the files' names, counting from ${firstFrame}.`);
  const names = await readNames(folder, files, reading);
  const [rows, columns] = [new PackedRows(), columnReader()];
  for (const [number, path] of paths) {
    const shown = files.shown(path);
    const reader = tableReader(shown, YOLO, { allowNan: false }, (values, line) => {
      if (!Number.isNaN(values[7])) return reading.skip("polygon or pose");
      const index = values[0]!;
      if (names ? !names.get(index) : !Number.isInteger(index) || index < 0 || index >= MAX_LABELS)
        throw lineError(
          shown,
          line,
          `${index} is not ${names ? "among the named classes" : "a class"}. Correct it.`,
        );
      reading.countRows();
      rows.push(columns.keep(number + 1 - firstFrame, values), line);
    });
    reading.note(...(await files.feed(path, reader)).notes);
  }

  const fileOf: Part["fileOf"] = (row) =>
    files.shown((row && paths.get(row.frame + firstFrame - 1)) ?? folder);
  let declared = 0;
  function inPicture(known: Facts): PackedRows {
    const size = needSize(known, fileOf());
    rows.update((row) => {
      const index = row.motClass!;
      // With no names, the classes below are declared too, so that each keeps its number on the way back.
      for (; !names && declared <= index; declared++)
        reading.label(`class ${declared}`)!.motClass = declared + 1;
      row.label = names?.get(index) ?? reading.labelName(`class ${index}`);
      row.motClass = reading.label(row.label!)!.motClass;
      columns.interpret(row);
      Object.assign(row, inPixels({ ...row, x: row.x - row.width / 2, y: row.y - row.height / 2 }, size, 1));
    });
    return rows;
  }
  const last = [...paths.keys()].reduce((most, number) => Math.max(most, number));
  const lastImage = { frame: last + 1 - firstFrame, stem: stemOf(paths.get(last)!) };
  return { stated, fileOf, firstFrame, lastImage, rows: inPicture, pictures: alone ? [images] : [] };
}

export async function readYolo(paths: string[], files: Files, reading: Reading): Promise<Part[]> {
  const all = groupSeries(paths, files);
  const perFolder = new Map<string, number>();
  for (const { folder } of all) perFolder.set(folder, (perFolder.get(folder) ?? 0) + 1);
  const parts = [];
  for (const series of all)
    parts.push(await readSeries(series, perFolder.get(series.folder) === 1, files, reading));
  return parts;
}
