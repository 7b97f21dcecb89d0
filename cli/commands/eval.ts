import { Option, type Command } from "commander";
import type { Benchmark } from "../../shared/metrics/evaluate.ts";
import { note, printJson, printTable } from "../terminal/print.ts";

const BENCHMARKS: Benchmark[] = ["MOT15", "MOT17", "MOT20"];
const RATIOS = ["HOTA", "DetA", "AssA", "LocA", "MOTA", "MOTP", "IDF1"] as const;
const COUNTS = ["IDSW", "Frag", "FP", "FN"] as const;

interface Options {
  gt: string;
  tracks: string;
  benchmark?: Benchmark;
  seqinfo?: string;
  single?: boolean;
  json?: boolean;
}

const percent = (ratio: number) => `${(100 * ratio).toFixed(1)}%`;

async function scoreOneObject({ gt, tracks, json }: Options): Promise<void> {
  const { evaluateSingle } = await import("../../engine/annotation-files/evaluate-single.ts");
  const metrics = await evaluateSingle(gt, tracks);
  if (json) printJson(metrics);
  else printTable([Object.keys(metrics), Object.values({ ...metrics }).map(percent)]);
}

export function addEval(program: Command): void {
  program
    .command("eval")
    .description("score tracks against ground truth, as TrackEval does")
    .requiredOption("--gt <file>", "the ground truth, in any format")
    .requiredOption("--tracks <file>", "the tracks to score, in any format")
    .option("--seqinfo <file>", "the video's size and length, for formats that need them")
    .addOption(
      new Option("--benchmark <name>", "whose rules apply (default: told from the ground truth)").choices(
        BENCHMARKS,
      ),
    )
    .addOption(
      new Option("--single", "score one object, from files with an x,y,w,h line a frame").conflicts([
        "benchmark",
        "seqinfo",
      ]),
    )
    .option("--json", "print every metric as JSON, with ratios from 0 to 1")
    .action(async (options: Options) => {
      if (options.single) return scoreOneObject(options);
      const { gt, tracks, benchmark, json } = options;
      const { evaluateFiles } = await import("../../engine/annotation-files/evaluate-files.ts");
      const { metrics, notes } = await evaluateFiles(gt, tracks, benchmark, options.seqinfo);
      note(...notes);
      if (json) return printJson(metrics);
      printTable([
        [...RATIOS, ...COUNTS],
        [...RATIOS.map((name) => percent(metrics[name])), ...COUNTS.map((name) => metrics[name])],
      ]);
    });
}
