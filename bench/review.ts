import { reportEffort, simulate, type Run } from "./review/effort.ts";
import { benchFinding } from "./review/finding.ts";
import { readSequences } from "./review/sequences.ts";
import { benchSpeed } from "./review/speed.ts";

/** `BENCH_PARTS` names some of finding, effort and speed. Effort also draws the plot in the manual. */
export default async function benchReview(): Promise<void> {
  const wants = (part: string) => process.env.BENCH_PARTS?.split(",").includes(part) ?? true;
  if (wants("finding")) await benchFinding(await readSequences());
  if (wants("effort")) {
    const runs: Run[] = [];
    for (const sequence of await readSequences()) runs.push(await simulate(sequence));
    reportEffort(runs);
  }
  if (wants("speed")) await benchSpeed();
}
