import { orNull } from "./numbers.ts";
import type { Row } from "../row.ts";

/** Small, since a file may hold thousands of sequences with a few rows each. */
const BLOCK_BITS = 7;
const BLOCK_ROWS = 2 ** BLOCK_BITS;
const FIELDS = 10;
const [IGNORE, OCCLUDED, KEYFRAME, INTERPOLATED, FLAG_RANGE] = [1, 2, 4, 8, 16];

interface Block {
  numbers: Float64Array;
  labels: Row["label"][];
  attributes: Row["attributes"][];
}

/** A list of rows at under 100 bytes each, which is less than half of what they take as objects. */
export class PackedRows implements Iterable<Row> {
  length = 0;
  private readonly blocks: Block[] = [];

  /** `line` is where the row stands in its file. */
  push(row: Row, line = 0): void {
    if (this.length % BLOCK_ROWS === 0)
      this.blocks.push({ numbers: new Float64Array(BLOCK_ROWS * FIELDS), labels: [], attributes: [] });
    this.set(this.length++, row, line);
  }

  set(index: number, row: Row, line = this.lineAt(index)): void {
    const { numbers, labels, attributes } = this.blocks[index >> BLOCK_BITS]!;
    const place = index % BLOCK_ROWS;
    const at = place * FIELDS;
    const role = row.keyframe === undefined ? 0 : row.keyframe ? KEYFRAME : INTERPOLATED;
    numbers[at] = row.frame;
    numbers[at + 1] = row.id ?? NaN;
    numbers[at + 2] = row.x;
    numbers[at + 3] = row.y;
    numbers[at + 4] = row.width;
    numbers[at + 5] = row.height;
    numbers[at + 6] = row.score ?? NaN;
    numbers[at + 7] = row.visibility ?? NaN;
    numbers[at + 8] = row.motClass ?? NaN;
    numbers[at + 9] = line * FLAG_RANGE + role + (row.ignore ? IGNORE : 0) + (row.occluded ? OCCLUDED : 0);
    if (row.label !== null || place < labels.length) labels[place] = row.label;
    if (row.attributes || place < attributes.length) attributes[place] = row.attributes;
  }

  frameAt = (index: number): number => this.field(index, 0);
  idAt = (index: number): number | null => orNull(this.field(index, 1));
  lineAt = (index: number): number => Math.floor(this.field(index, 9) / FLAG_RANGE);

  /** A copy: `set` puts a changed one back. */
  at(index: number): Row {
    const { numbers, labels, attributes } = this.blocks[index >> BLOCK_BITS]!;
    const place = index % BLOCK_ROWS;
    const at = place * FIELDS;
    const flags = numbers[at + 9]! & (FLAG_RANGE - 1);
    return {
      frame: numbers[at]!,
      id: orNull(numbers[at + 1]!),
      x: numbers[at + 2]!,
      y: numbers[at + 3]!,
      width: numbers[at + 4]!,
      height: numbers[at + 5]!,
      score: orNull(numbers[at + 6]!),
      visibility: orNull(numbers[at + 7]!),
      label: labels[place] ?? null,
      motClass: orNull(numbers[at + 8]!),
      ignore: (flags & IGNORE) !== 0,
      occluded: flags & OCCLUDED ? true : undefined,
      keyframe: flags & KEYFRAME ? true : flags & INTERPOLATED ? false : undefined,
      attributes: attributes[place],
    };
  }

  /** Lets `change` alter each row in place. */
  update(change: (row: Row, index: number) => void): void {
    for (let index = 0; index < this.length; index++) {
      const row = this.at(index);
      change(row, index);
      this.set(index, row);
    }
  }

  *[Symbol.iterator](): Iterator<Row> {
    for (let index = 0; index < this.length; index++) yield this.at(index);
  }

  private field(index: number, field: number): number {
    return this.blocks[index >> BLOCK_BITS]!.numbers[(index % BLOCK_ROWS) * FIELDS + field]!;
  }
}
