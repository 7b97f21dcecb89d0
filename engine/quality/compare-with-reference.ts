import { setImmediate } from "node:timers/promises";
import type { ReferenceComparison } from "../../shared/calls/quality.ts";
import type { Row } from "../../shared/formats/row.ts";
import { inferBenchmark, unscoredClassesNote } from "../../shared/metrics/benchmark.ts";
import { packBoxes } from "../../shared/metrics/boxes.ts";
import { compare } from "../../shared/metrics/comparison.ts";
import { differences, type Difference } from "../../shared/metrics/differences.ts";
import { metricsOf } from "../../shared/metrics/evaluate.ts";
import { exportRows } from "../../shared/project/export-rows.ts";
import type { ProjectState } from "../../shared/project/record-set.ts";
import type { Video } from "../../shared/project/records.ts";
import { lengthOf } from "../../shared/range.ts";
import { UserError } from "../../shared/user-error.ts";
import { readRows } from "../annotation-files/read-annotations.ts";
import { isProject } from "../project/project-place.ts";
import { ProjectFile } from "../store/project-file.ts";

const LISTED_OF_A_KIND = 1000;
const FRAMES_BETWEEN_PAUSES = 256;

export async function compareWithReference(
  project: ProjectState,
  video: Video,
  path: string,
): Promise<ReferenceComparison> {
  const { truth, benchmark, notes } = await readReference(path, video);
  const own = (await rowsOf(project, video)).filter(({ ignore }) => !ignore);
  const tracked = packBoxes(own, video.name);
  const comparison = compare(truth, tracked, benchmark);
  await setImmediate();
  const all = differences(truth, tracked, comparison).sort(
    (a, b) => lengthOf(b) - lengthOf(a) || a.first - b.first,
  );
  const listed = (kind: Difference["kind"]) =>
    all.filter((difference) => difference.kind === kind).slice(0, LISTED_OF_A_KIND);
  await setImmediate();
  return {
    metrics: metricsOf(comparison),
    differences: [...listed("switch"), ...listed("missed"), ...listed("extra")],
    notes,
  };
}

async function readReference(path: string, video: Video) {
  const { rows, notes } = isProject(path)
    ? { rows: await readColleague(path, video), notes: [] }
    : await readRows(path, video);
  const rules = inferBenchmark(rows, video.name);
  // Whatever the reference does not ignore counts, also where a benchmark would score people alone.
  const benchmark = unscoredClassesNote(rows, rules.benchmark) ? "MOT15" : rules.benchmark;
  return {
    truth: packBoxes(rows, path),
    benchmark,
    notes: benchmark === "MOT15" ? notes : [...notes, rules.note],
  };
}

async function readColleague(path: string, { fingerprint, name }: Video): Promise<Row[]> {
  const other = ProjectFile.open(path, false);
  try {
    const same = other
      .all("video")
      .find((video) =>
        fingerprint && video.fingerprint ? video.fingerprint === fingerprint : video.name === name,
      );
    if (!same) throw new UserError(`${path} does not have the video ${name}. Is this the right project?`);
    return await rowsOf(other, same);
  } finally {
    other.close();
  }
}

async function rowsOf(project: ProjectState, video: Video): Promise<Row[]> {
  const all: Row[] = [];
  for (const { frame, rows } of exportRows(project, video, false)) {
    all.push(...rows);
    if (frame % FRAMES_BETWEEN_PAUSES === 0) await setImmediate();
  }
  return all;
}
