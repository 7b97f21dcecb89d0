import { describe, expect, test } from "vitest";
import { UserError } from "../../user-error.ts";
import { motReader } from "./mot-reader.ts";
import { readMot, row } from "../testing/rows.ts";

describe("the kind of file", () => {
  test.each([
    ["MOT17", "1,1,10,10,20,40,0,7,0.25", "ground-truth", { ignore: true, motClass: 7, visibility: 0.25 }],
    ["DanceTrack", "1,0,10,10,20,40,1,1,1", "ground-truth", { id: 0, motClass: 1, visibility: 1 }],
    ["MOT15", "1,1,10,10,20,40,1,4,0.5,0", "ground-truth", {}],
    ["MOT15 with no world", "1,1,10,10,20,40,1,-1,-1,-1", "ground-truth", {}],
    ["six columns", "1,1,10,10,20,40", "ground-truth", {}],
    ["CVAT's lone box", "1,-1,10,10,20,40,1,3,-1", "ground-truth", { id: null, motClass: 3, visibility: -1 }],
    ["det.txt", "1,-1,10,10,20,40,-0.3,-1,-1,-1", "detections", { id: null, score: -0.3 }],
    ["a sure detection", "1,-1,10,10,20,40,1", "detections", { id: null, score: 1 }],
    ["results", "1,1,10,10,20,40,0.9,-1,-1,-1", "results", { score: 0.9 }],
    ["results with no confidence", "1,1,10,10,20,40,-1,-1,-1,-1", "results", {}],
  ])("%s", (_, text, kind, fields) => expect(readMot(text)).toMatchObject({ kind, rows: [row(fields)] }));

  test("an assumption is noted, and `expect` overrules it", () => {
    const text = "1,1,10,10,20,40,1,-1,-1,-1";
    expect(readMot(text).notes).toEqual([expect.stringContaining("MOT15 ground truth")]);
    expect(readMot(text, { expect: "results" })).toEqual({
      kind: "results",
      rows: [row({ score: 1 })],
      notes: [],
    });
  });

  test("only results may be empty", () => {
    expect(readMot("frame,id,x,y,w,h\n", { expect: "results" }).rows).toEqual([]);
    expect(() => readMot("Traceback\n", { expect: "results" })).toThrow("line 1");
    expect(() => readMot("\n")).toThrow("gt.txt is empty");
  });
});

const CLEAN = "2,7,10.5,-3,20,40,1,1,0.25\n1,10,1363,10,20.25,40,0,7,1\n";
const HEADER = "frame,id,bb_left,bb_top,bb_width,bb_height,conf,class,visibility\n";
const eachLine = (change: (cells: string[], index: number) => string, text = CLEAN) =>
  text
    .trim()
    .split("\n")
    .map((line, index) => change(line.split(","), index))
    .join("\n");

describe("a file as people save it", () => {
  const saved = {
    "a BOM and CRLF": `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`,
    "CR alone": CLEAN.replaceAll("\n", "\r"),
    tabs: CLEAN.replaceAll(",", "\t"),
    "aligned with spaces": eachLine((cells) => cells.map((cell) => cell.padStart(8)).join("")),
    "spaces after commas": CLEAN.replaceAll(",", ", "),
    "semicolons and decimal commas": CLEAN.replaceAll(",", ";").replaceAll(".", ","),
    "quotes and decimal commas": eachLine((cells) =>
      cells.map((cell) => `"${cell.replace(".", ",")}"`).join(),
    ),
    "a title and a header": `Lobby, 2 May 2024\n\n${HEADER}${CLEAN}`,
    "a header in a comment": `# ${HEADER}${CLEAN}# end\n`,
    "a repeated header": HEADER + CLEAN.replace("\n", `\n${HEADER}`),
    "columns in another order": eachLine((cells) => cells.reverse().join(), HEADER + CLEAN),
    "pandas' index": eachLine((cells, index) => [index ? index - 1 : "", ...cells].join(), HEADER + CLEAN),
    "pandas' index and numbered columns": `,0,1,2,3,4,5,6,7,8\n${eachLine((cells, index) => [index, ...cells].join())}`,
    "an empty first column": eachLine((cells) => `,${cells.join()}`),
    "thousands separators": CLEAN.replace("1363", '"1,363.0"'),
    "spaces between thousands": CLEAN.replaceAll(",", ";").replace("1363", "1\u00a0363"),
    "a code fence": `\`\`\`csv\n${CLEAN}\`\`\`\n`,
    "blank rows": `\n${CLEAN.replace("\n", "\n,,,,\n \n")}\n\n`,
    "trailing separators": CLEAN.replaceAll("\n", ",,\n"),
    exponents: eachLine((cells) => cells.map((cell) => Number(cell).toExponential(18)).join()),
  };
  test.each(Object.entries(saved))("%s", (_, text) =>
    expect(readMot(text).rows).toEqual(readMot(CLEAN).rows),
  );

  test("in pieces that end anywhere", () => {
    const reader = motReader("gt.txt");
    for (const character of `${saved["a BOM and CRLF"]}0,1,1,1,1,1,1,1,1`) reader.write(character);
    expect(() => reader.end()).toThrow("line 3: frame 0");
  });
});

test.each(
  [
    [`${CLEAN}0,1,1,1,5,5,1,1,1`, "line 3: frame 0, but MOT counts frames from 1"],
    [`${CLEAN}901,1,1,1,5,5,1,1,1`, "line 3: frame 901 is past the end of lobby.mp4 (900 frames)"],
    [`${CLEAN}1.5,1,1,1,5,5,1,1,1`, "line 3: 1.5 is not a frame number"],
    [`${CLEAN}1,-2,1,1,5,5,1,1,1`, "line 3: -2 is not an ID"],
    [`${CLEAN}2,7,1,1,5,5,1,1,1`, "line 3: ID 7 is in frame 2 twice, here and on line 1"],
    [`1,1,ten,1,5,5,1,1,1\n${CLEAN}`, 'line 1: column 3 (left) is "ten", not a number'],
    [`${CLEAN}1,1,nan,1,5,5,1,1,1`, 'line 3: column 3 (left) is "nan", not a number'],
    [`${CLEAN}1,1,1,1,5,5,nan,1,1`, 'line 3: column 7 (flag or confidence) is "nan"'],
    [`${CLEAN}1,1,1,,5,5,1,1,1`, "line 3: column 4 (top) is empty"],
    [`${CLEAN}1,1,1e999,1,5,5,1,1,1`, "line 3: column 3 (left) is Infinity, which is too large"],
    [`${CLEAN}1,1,1,1,5,5,1`, "line 3: 7 columns, where line 1 has 9. Is the row cut off?"],
    ["1,1,10,10", "line 1: only 4 columns"],
    [`${CLEAN}1,1,1,1,-5,5,1,1,1`, "line 3: the box has a negative size"],
    [`${CLEAN}1,1,1,1,5,5,1,0,1`, "line 3: class 0"],
    [`${CLEAN}1,1,1,1,5,5,1,1,80`, "line 3: the visibility is 80"],
    ["frame,id,x1,y1,x2,y2\n1,1,10,10,30,50", 'line 1: the header has "x2" but no width column'],
    ["frame,id,cx,cy,w,h\n1,1,10,10,30,50", 'line 1: the header has "cx" but no left column'],
    ["frame id x y w h\n1 1 7 10 10 30 50", "line 1: the header names 6 columns, but line 2 has 7"],
    ["1;1;1.363;10;20;40", 'line 1: "1.363" may have decimals or a thousands separator'],
    ["1;1;10,5;10;20;40\n2;1;1.363;10;20;40", "mix commas and points"],
    ['{"annotations": []}', "is not a row of frame,id,left,top,width,height"],
    ["PK\x03\x04\0\0", "is binary or UTF-16"],
    ["1,".repeat(40_000), "line 1: longer than the limit of 65,536 characters"],
  ].map(([text, message]) => ({ text, message })),
)("refuses with $message", ({ text, message }) => {
  const read = () => readMot(text!, { video: { name: "lobby.mp4", frames: 900 } });
  expect(read).toThrow(UserError);
  expect(read).toThrow(message);
});

test.each([
  [`#DIV/0!,3,1,1,20,40,1,1,1\n${CLEAN}`, 'line 1: column 1 (frame) is "#DIV/0!"'],
  [`${CLEAN}#N/A,3,1,1,20,40,1,1,1\n`, 'line 3: column 1 (frame) is "#N/A"'],
  [`,3,1,1,20,40,1,1,1\n${CLEAN}`, "line 1: column 1 is empty, but not on line 2"],
])("a faulty first cell neither hides its row nor shifts the columns: %j", (text, message) => {
  expect(() => readMot(text)).toThrow(message);
});
