import type { Dataset, LabelledRow } from "../annotations.ts";
import { oneLine } from "../table/cells.ts";
import {
  eachFile,
  type Facts,
  type Files,
  type Format,
  linesOf,
  type OutputFile,
  ownFolder,
  type Part,
} from "../format.ts";
import { motClassName, parseLabels } from "./mot-classes.ts";
import { motReader } from "./mot-reader.ts";
import { formatMotRow } from "./mot-writer.ts";
import { padded } from "../rows/numbers.ts";
import { PackedRows } from "../rows/packed-rows.ts";
import { folderOf, nameOf, sequenceNameOf } from "../reading/paths.ts";
import type { Reading } from "../reading/reading.ts";
import { factsOfSeqinfo, formatSeqinfo, parseSeqinfo } from "./seqinfo.ts";

export async function readFacts(seqinfo: string, name: string, files: Files): Promise<Facts> {
  return factsOfSeqinfo(parseSeqinfo(await files.smallText(seqinfo), files.shown(seqinfo)), name);
}

/** Reads MOT in any of its flavours. A `seqinfo.ini` stands for a sequence with no boxes. */
export async function readMot(path: string, files: Files, reading: Reading): Promise<Part> {
  const [folder, shown] = [folderOf(path), files.shown(path)];
  const seqinfo =
    (await files.find(folder, "seqinfo.ini")) ?? (await files.find(folderOf(folder), "seqinfo.ini"));
  const name = sequenceNameOf(path === seqinfo ? `${folder}/gt` : path);
  const stated = seqinfo ? await readFacts(seqinfo, name, files) : { name };
  const inGt = nameOf(folder).toLowerCase() === "gt";
  const pictures = seqinfo ? [folderOf(seqinfo)] : inGt ? [folderOf(folder)] : [];
  const common = { stated, pictures, fileOf: () => shown };
  if (path === seqinfo) return { ...common, firstFrame: 1, pixelOrigin: 1, rows: () => new PackedRows() };

  const labelsPath = (await files.find(folder, "labels.txt")) ?? (await files.find(folder, "classes.txt"));
  const labelsText = labelsPath === null ? "" : await files.smallText(labelsPath);
  function labels() {
    const names = parseLabels(labelsText, files.shown(labelsPath ?? path));
    for (const [index, label] of (names ?? []).entries()) {
      // The lines that only hold a place get their label from a row that uses them.
      if (label === motClassName(index + 1) || label === `class ${index + 1}`) continue;
      const facts = reading.label(label);
      if (facts) facts.motClass ??= index + 1;
    }
    return names;
  }
  const { format: told, whole } = reading.options;
  const reader = motReader(shown, {
    expect: told && (told === "mot-results" ? "results" : "ground-truth"),
    labels,
    surroundings: { told, labelledGtFolder: inGt && labelsPath !== null, hasSeqinfo: seqinfo !== null },
    mayBeEmpty: whole,
  });
  const { rows, kind, flavour, notes } = await files.feed(path, reader);
  reading.countRows(rows.length);
  reading.note(...(rows.length > 0 ? notes : [`${shown} has no boxes.`]));
  const { format, firstFrame, pixelOrigin } = flavour;
  return { ...common, rows: () => rows, kind, firstFrame, pixelOrigin, ...(rows.length > 0 && { format }) };
}

/** Watches a sequence's rows, to name its classes afterwards. Each sequence may give a class another name. */
function classNamer({ labels }: Dataset, notes: Set<string>) {
  const owners = new Map<number, string>();
  return {
    see({ label, motClass }: LabelledRow): void {
      const owner = owners.get(motClass);
      if (owner === undefined) owners.set(motClass, label);
      else if (owner !== label)
        notes.add(`${label} has the MOT class of ${owner}, so the files do not tell them apart.`);
    },
    /** Whether any class that was seen is not called as MOT calls it. */
    anyRenamed: () => [...owners].some(([motClass, label]) => label !== motClassName(motClass)),
    /** Line N names class N. Datumaro, and so CVAT, refuses a name that comes twice. */
    file(folder: string): OutputFile {
      const taken = new Set(owners.values());
      for (const { name, motClass } of labels)
        if (!owners.has(motClass) && !taken.has(name)) taken.add(owners.set(motClass, name).get(motClass)!);
      const lines = Array.from({ length: Math.max(1, ...owners.keys()) }, (_, index) => {
        const usual = motClassName(index + 1);
        return `${oneLine(owners.get(index + 1) ?? (taken.has(usual) ? `class ${index + 1}` : usual))}\n`;
      });
      return { path: `${folder}gt/labels.txt`, text: lines.join(""), side: true };
    },
  };
}

const read = eachFile(readMot);

export const mot: Format = {
  read,
  lacks: ["score", "occluded", "attributes"],
  looseBoxes: false,
  imagePath: (name, frame) => `${name}/img1/${padded(frame)}.jpg`,
  replaces: (name) => [name, "gt", "labels.txt"],
  *write(dataset, notes) {
    for (const sequence of dataset.sequences) {
      const names = classNamer(dataset, notes);
      const line = (row: LabelledRow) => (names.see(row), formatMotRow(row, "mot"));
      yield { path: `${sequence.name}/gt/gt.txt`, text: linesOf(sequence.rows, line) };
      yield { path: `${sequence.name}/seqinfo.ini`, text: formatSeqinfo(sequence), side: true };
      if (names.anyRenamed()) yield names.file(`${sequence.name}/`);
    }
  },
};

export const motResults: Format = {
  read,
  lacks: ["ignore", "label", "motClass", "visibility", "occluded", "attributes"],
  looseBoxes: true,
  write: ({ sequences }) =>
    sequences.map(({ name, rows }) => ({
      path: `${name}.txt`,
      text: linesOf(rows, (row) => formatMotRow(row, "mot-results")),
    })),
};

export const cvatMot: Format = {
  read,
  lacks: ["score", "occluded", "attributes"],
  looseBoxes: true,
  imagePath: (name, frame, alone) => `${ownFolder(name, alone)}img1/${padded(frame)}.jpg`,
  *write(dataset, notes) {
    for (const { name, rows } of dataset.sequences) {
      const folder = ownFolder(name, dataset.sequences.length === 1);
      const names = classNamer(dataset, notes);
      function line(row: LabelledRow) {
        names.see(row);
        if (row.id === 0) notes.add("CVAT takes the boxes of ID 0 for shapes with no track.");
        // CVAT writes an occluded box with visibility 0, and shows one with -1 as occluded.
        return formatMotRow(
          row.visibility === null ? { ...row, visibility: row.occluded ? 0 : 1 } : row,
          "cvat-mot",
        );
      }
      yield { path: `${folder}gt/gt.txt`, text: linesOf(rows, line) };
      yield names.file(folder);
    }
  },
};
