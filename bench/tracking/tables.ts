import { basename, join } from "node:path";
import { mean } from "../../shared/linking/statistics.ts";
import { benchmarkOf } from "../../shared/linking/testing/sequences.ts";
import { trackEvalAll } from "../peers/trackeval.ts";
import type { Run } from "./runs.ts";

function scored(runs: Run[]) {
  const cases = runs.map(({ folder, tracks }) => ({
    gt: join(folder, "gt.txt"),
    seqinfo: join(folder, "seqinfo.ini"),
    tracks,
    benchmark: benchmarkOf(folder),
  }));
  return trackEvalAll(cases).map((metrics, index) => ({ ...runs[index]!, ...metrics }));
}

const percent = (ratio: number) => (100 * ratio).toFixed(1);
const printRow = (...cells: (string | number)[]) => console.log(`| ${cells.join(" | ")} |`);

function printHead(...titles: string[]): void {
  printRow("Sequence", ...titles);
  printRow("---", ...titles.map(() => "--:"));
}

/** For each sequence: our run, the run that it is timed against, and that of the most accurate peer. */
export function printComparison(rows: [ours: Run, timed: Run, best: Run][]): void {
  printHead(
    "HOTA",
    "Timed peer's",
    "Best peer's",
    "Switches",
    "Timed peer's",
    "Best peer's",
    "Time",
    "Timed peer's",
    "Speed-up",
  );
  const all = scored(rows.flat());
  function print(title: string, runs: typeof all): void {
    const sides = [0, 1, 2].map((side) => runs.filter((_, index) => index % 3 === side));
    const total = (key: "IDSW" | "seconds") =>
      sides.map((side) => side.reduce((sum, run) => sum + run[key], 0));
    const hota = sides.map((side) => percent(mean(side.map(({ HOTA }) => HOTA))));
    const [ours = 0, peer = 0] = total("seconds");
    printRow(
      title,
      ...hota,
      ...total("IDSW"),
      `${ours.toFixed(1)} s`,
      `${peer.toFixed(1)} s`,
      `${(peer / ours).toFixed(1)}×`,
    );
  }
  rows.forEach(([{ folder }], index) => print(basename(folder), all.slice(3 * index, 3 * index + 3)));
  print("Mean HOTA, and totals", all);
}

/** Runs of ours alone, each with the arguments that set it apart. */
export function printRuns(rows: [run: Run, settings: string][]): void {
  printHead("With", "HOTA", "IDF1", "Switches", "Time");
  scored(rows.map(([run]) => run)).forEach(({ folder, HOTA, IDF1, IDSW, seconds }, index) =>
    printRow(
      basename(folder),
      rows[index]![1],
      percent(HOTA),
      percent(IDF1),
      IDSW,
      `${seconds.toFixed(1)} s`,
    ),
  );
}
