export const printRow = (...cells: (string | number)[]): void => console.log(`| ${cells.join(" | ")} |`);

export function printHead(title: string, first: string, ...numbers: string[]): void {
  console.log(`\n## ${title}\n`);
  printRow(first, ...numbers);
  printRow("---", ...numbers.map(() => "--:"));
}
