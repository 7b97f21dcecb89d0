import { type MotOptions, motReader } from "../mot/mot-reader.ts";
import type { Row } from "../row.ts";

export const row = (fields: Partial<Row> = {}): Row => ({
  frame: 1,
  id: 1,
  x: 9,
  y: 9,
  width: 20,
  height: 40,
  score: null,
  label: null,
  motClass: null,
  visibility: null,
  ignore: false,
  ...fields,
});

export function readMot(text: string, options?: MotOptions) {
  const reader = motReader("gt.txt", options);
  reader.write(text);
  const { rows, kind, notes } = reader.end();
  return { rows: [...rows], kind, notes };
}
