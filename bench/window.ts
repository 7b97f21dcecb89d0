import { CASES, withWindow } from "./window/cases.ts";
import { measureCase } from "./window/measure-case.ts";

/** Drives the real window. BENCH_CASES picks cases by name, and BENCH_HOST=browser the browser view. */
export default async function benchWindow(): Promise<void> {
  const chosen = Object.entries(CASES).filter(
    ([name]) => process.env.BENCH_CASES?.split(",").includes(name) ?? true,
  );
  const rows = new Map<string, string[]>();
  for (const [column, [, subject]] of chosen.entries())
    await withWindow(subject, (bench) =>
      measureCase(bench, subject, (row, figure) => {
        console.error(`${subject.title}: ${row}: ${figure}`);
        rows.set(row, (rows.get(row) ?? chosen.map(() => "")).with(column, figure));
      }),
    );
  console.log("Milliseconds; three figures are the median, the 95th percentile and the worst.\n");
  console.log(
    `| | ${chosen.map(([, { title }]) => title).join(" | ")} |\n|---|${"--:|".repeat(chosen.length)}`,
  );
  for (const [row, figures] of rows) console.log(`| ${row} | ${figures.join(" | ")} |`);
}
