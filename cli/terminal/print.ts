import type { Report } from "../../shared/calls/call-group.ts";
import { showProgress } from "./progress.ts";

/** Results go to standard output. */
export function print(text: string): void {
  showProgress(null);
  process.stdout.write(`${text}\n`);
}

export const printJson = (value: unknown): void => print(JSON.stringify(value, null, 2));

/** Everything that is not a result goes to standard error. */
export function note(...lines: (string | null)[]): void {
  showProgress(null);
  for (const line of lines) if (line) process.stderr.write(`${line}\n`);
}

export const noteReport = ({ title, notes }: Report): void => note(title, ...notes);

export function printTable(rows: (string | number)[][]): void {
  const widthOf = (column: number) =>
    rows.reduce((most, row) => Math.max(most, String(row[column]).length), 0);
  const widths = rows[0]?.map((_, column) => widthOf(column)) ?? [];
  const line = (row: (string | number)[]) => row.map((cell, column) => String(cell).padEnd(widths[column]!));
  print(rows.map((row) => line(row).join("  ").trimEnd()).join("\n"));
}
