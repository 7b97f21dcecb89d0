import { writeFileSync } from "node:fs";
import { inRepository } from "../../build/repository.js";
import { readMotFile } from "../../engine/annotation-files/read-mot-file.ts";
import { MemoryProject } from "../../shared/edits/testing/memory-project.ts";
import { fixByHand } from "./by-hand.ts";
import { answerQueue } from "./by-queue.ts";
import { filled, goalOf } from "./ceiling.ts";
import { Desk, type Point } from "./desk.ts";
import { plot, type Chart } from "./plot.ts";
import { peerTracks, type Sequence } from "./sequences.ts";
import { printHead, printRow } from "./table.ts";
import { openWorkbench } from "./workbench.ts";

/** `queue` is where the annotator left the queue. */
export type Run = Chart & { queue: Point };
type Work = Pick<Point, "actions" | "frames">;

async function toTheGoal(desk: Desk): Promise<Point[]> {
  await fixByHand(desk);
  desk.measure();
  if (!desk.isDone) console.log(`The annotator could not reach the goal on ${desk.sequence.name}.`);
  return desk.points;
}

export async function simulate(sequence: Sequence): Promise<Run> {
  const { info, name } = sequence;
  const goal = await goalOf(sequence);
  const workbench = await openWorkbench(sequence);
  const desk = new Desk(sequence, goal, workbench.project, workbench.edit);
  await answerQueue(desk, async () => (await workbench.doubts(1))[0]);
  desk.measure();
  const queue = desk.points.at(-1)!;
  const curves = [await toTheGoal(desk).finally(workbench.close)];

  const [peer, blank] = [new MemoryProject(info.frames, info), new MemoryProject(info.frames, info)];
  peer.import(filled((await readMotFile(peerTracks(sequence, "BoTSORTTracker"))).rows, info.fps));
  for (const project of [peer, blank]) curves.push(await toTheGoal(new Desk(sequence, goal, project)));
  return { title: name, goal, curves, queue };
}

/** The work by which a curve reaches a score, read between its points. */
function workFor(points: Point[], score: number): Work {
  const index = points.findIndex(({ IDF1 }) => IDF1 >= score);
  const [from, to] = [points[index - 1], points.at(index)!];
  if (!from) return to;
  const between = (key: keyof Work) =>
    Math.round(from[key] + ((to[key] - from[key]) * (score - from.IDF1)) / (to.IDF1 - from.IDF1));
  return { actions: between("actions"), frames: between("frames") };
}

const percent = (ratio: number) => (100 * ratio).toFixed(1);

/** Each row has Trackbench's work and the two baselines'. The shares are of the baseline with fewer actions. */
function printWork(title: string, rows: { name: string; score: number; works: Work[] }[]): void {
  printHead(title, "Sequence", "IDF1", "Actions", "(a)", "(b)", "Share", "Frames", "(a)", "(b)", "Share");
  const withBetter = ([own, a, b]: Work[]) => [own!, a!, b!, a!.actions <= b!.actions ? a! : b!];
  const cells = (all: Work[][]) =>
    (["actions", "frames"] as const).flatMap((key) => {
      const [own, a, b, better] = [0, 1, 2, 3].map((way) =>
        all.reduce((sum, works) => sum + withBetter(works)[way]![key], 0),
      );
      return [own!, a!, b!, (own! / better!).toFixed(2)];
    });
  for (const { name, score, works } of rows) printRow(name, percent(score), ...cells([works]));
  printRow("All", "", ...cells(rows.map(({ works }) => works)));
}

export function reportEffort(runs: Run[]): void {
  printWork(
    "Effort to the goal",
    runs.map(({ title, goal, curves }) => ({
      name: title,
      score: goal,
      works: curves.map((points) => points.at(-1)!),
    })),
  );
  printWork(
    "Effort as far as the queue leads",
    runs.map(({ title, goal, queue, curves }) => {
      const score = Math.min(queue.IDF1, goal);
      return {
        name: title,
        score,
        works: [queue, ...curves.slice(1).map((points) => workFor(points, score))],
      };
    }),
  );
  writeFileSync(inRepository("docs/review-effort.svg"), plot(runs));
}
