import type { Point } from "./desk.ts";

export interface Chart {
  title: string;
  goal: number;
  /** In the order of `WAYS`. */
  curves: Point[][];
}

export const WAYS = [
  { name: "Trackbench", colour: "#0b7fd4" },
  { name: "BoT-SORT, then split, merge and delete", colour: "#d9730d" },
  { name: "Keyframes from scratch", colour: "#7a7a85" },
];
const COLUMNS = 3;
const CELL = { width: 310, height: 210 };
const PLOT = { left: 36, top: 30, width: 256, height: 146 };
const LEGEND = 56;

const text = (x: number, y: number, words: string | number, more = "") =>
  `<text x="${x.toFixed(0)}" y="${y.toFixed(0)}" ${more}>${words}</text>`;
const line = (points: number[][], colour: string, more = "") =>
  `<polyline points="${points.map((point) => point.map((at) => at.toFixed(1)).join()).join(" ")}" fill="none" stroke="${colour}" ${more}/>`;

/** Actions are on a logarithmic scale, on which halving them is the same step everywhere. */
function chartOf({ title, goal, curves }: Chart): string[] {
  const most = Math.max(...curves.flat().map(({ actions }) => actions));
  const x = (actions: number) => PLOT.left + (PLOT.width * Math.log1p(actions)) / Math.log1p(most);
  const y = (score: number) => PLOT.top + PLOT.height * (1 - score);
  const level = (score: number, colour: string) => line([[x(0), y(score)], [x(most), y(score)]], colour); // prettier-ignore
  const curve = (points: Point[], score: "IDF1" | "HOTA") =>
    points.map((point) => [x(point.actions), y(point[score])]);
  return [
    text(PLOT.left, 20, title, 'font-weight="600"'),
    ...[0, 0.5, 1].flatMap((score) => [
      level(score, "#e2e2e6"),
      text(PLOT.left - 6, y(score) + 4, 100 * score, 'text-anchor="end"'),
    ]),
    ...[0, 3, 10, 30, 100, 300, 1000]
      .filter((actions) => actions <= most)
      .map((actions) => text(x(actions), y(0) + 16, actions, 'text-anchor="middle"')),
    level(goal, "#8fce9b"),
    ...curves.flatMap((points, way) => [
      line(curve(points, "IDF1"), WAYS[way]!.colour, 'stroke-width="2"'),
      line(curve(points, "HOTA"), WAYS[way]!.colour, 'stroke-dasharray="3 3"'),
    ]),
  ];
}

export function plot(charts: Chart[]): string {
  const [width, height] = [COLUMNS * CELL.width, LEGEND + Math.ceil(charts.length / COLUMNS) * CELL.height];
  const cell = (chart: Chart, index: number) => [
    `<g transform="translate(${(index % COLUMNS) * CELL.width} ${LEGEND + Math.floor(index / COLUMNS) * CELL.height})">`,
    ...chartOf(chart),
    "</g>",
  ];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="12" fill="#26262b">`,
    `<rect width="${width}" height="${height}" fill="#fff"/>`,
    text(
      PLOT.left,
      22,
      "IDF1 (solid) and HOTA (dashed) against a simulated annotator's actions. The green line is the goal.",
    ),
    ...WAYS.map(({ name, colour }, way) =>
      text(PLOT.left + way * CELL.width, 44, `━ ${name}`, `fill="${colour}" font-weight="600"`),
    ),
    ...charts.flatMap(cell),
    "</svg>\n",
  ].join("\n");
}
