import { rounded, type Box } from "../box.ts";
import { bareNumber, likeliestDelimiter, parseDecimal, splitCells } from "./cells.ts";
import { lineReader, type TextReader } from "./lines.ts";
import { lineError, quote } from "./wording.ts";

/** One object's box on each frame of a video, or null where it has none. */
export type FrameBoxes = (Box | null)[];

const NO_BOX = /^(nan([\s,;|]+|$)){4}$/i;

export function otbLine(box: Box | null | undefined): string {
  if (!box) return "nan,nan,nan,nan\n";
  const { x, y, width, height } = rounded(box);
  return `${[x, y, width, height].join(",")}\n`;
}

/** Reads one `x,y,w,h` line for each frame. A line of `nan`, or a box of no size, says that there is none. */
export function otbReader(fileName: string): TextReader<FrameBoxes> {
  const boxes: FrameBoxes = [];
  const lines = lineReader(fileName, (chunk, start, end, line) => {
    const text = chunk.slice(start, end).trim();
    if (text === "") return;
    if (boxes.length + 1 < line)
      throw lineError(fileName, boxes.length + 1, "is empty. Write nan,nan,nan,nan for a frame with no box.");
    if (NO_BOX.test(text)) return void boxes.push(null);
    const cells = splitCells(text, likeliestDelimiter(text));
    const numbers = cells.map((cell) => parseDecimal(bareNumber(cell) ?? "nan"));
    if (numbers.length !== 4 || !numbers.every(Number.isFinite))
      throw lineError(fileName, line, `${quote(text)} is not a row of x,y,w,h. Is this the right file?`);
    const [x = 0, y = 0, width = 0, height = 0] = numbers;
    boxes.push(width > 0 && height > 0 ? { x, y, width, height } : null);
  });
  return { write: lines.write, end: () => (lines.end(), boxes) };
}
