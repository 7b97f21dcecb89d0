import { CASES, withWindow } from "./window/cases.ts";
import { editTimes, importTracks, open } from "./window/measure-case.ts";
import { holdKey, megabytes, play } from "./window/probes.ts";

const REPORT_MINUTES = 3;

/** Works all over the hour of video without a break, for BENCH_MINUTES or 30, and watches the memory of all processes. */
export default async function soak(): Promise<void> {
  const minutes = Number(process.env.BENCH_MINUTES ?? 30);
  await withWindow(CASES.hour, async (bench) => {
    const { user, app } = bench;
    await open(bench);
    await importTracks(bench, CASES.hour);
    console.log("| Up to minute | Least, MB | Most, MB |\n|--:|--:|--:|");
    const start = performance.now();
    for (let round = 1, until = REPORT_MINUTES; until <= minutes; until += REPORT_MINUTES) {
      const samples = [];
      for (; performance.now() - start < until * 60_000; round++) {
        await user.goTo(
          round % 4 === 0 ? CASES.hour.frame : 1000 + Math.floor(((round * 0.618034) % 1) * 45_000),
        );
        await editTimes(user, 1);
        await play(user.page, 5);
        await holdKey(user.page, -1, 90);
        samples.push(await megabytes(app));
      }
      console.log(`| ${until} | ${Math.min(...samples).toFixed(0)} | ${Math.max(...samples).toFixed(0)} |`);
    }
  });
}
