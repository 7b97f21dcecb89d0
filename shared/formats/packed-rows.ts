import type { Row } from "./row.ts";

const BLOCK_ROWS = 4096;
const FIELDS = 9;

/** The fields that seldom differ from one row to the next, and are therefore kept once. */
type Traits = Pick<Row, "label" | "motClass" | "ignore" | "occluded" | "keyframe" | "attributes">;

const orNull = (value: number) => (Number.isNaN(value) ? null : value);

/** A list of rows at 72 bytes each, which is a fifth of what they take as objects. */
export class PackedRows implements Iterable<Row> {
  length = 0;
  private readonly blocks: Float64Array[] = [];
  private readonly traits: Traits[] = [];
  private readonly traitsIndex = new Map<string, number>();

  push(row: Row): void {
    const at = (this.length++ % BLOCK_ROWS) * FIELDS;
    if (at === 0) this.blocks.push(new Float64Array(BLOCK_ROWS * FIELDS));
    const block = this.blocks.at(-1)!;
    block[at] = row.frame;
    block[at + 1] = row.id ?? NaN;
    block[at + 2] = row.x;
    block[at + 3] = row.y;
    block[at + 4] = row.width;
    block[at + 5] = row.height;
    block[at + 6] = row.score ?? NaN;
    block[at + 7] = row.visibility ?? NaN;
    block[at + 8] = this.indexOfTraits(row);
  }

  frameAt = (index: number): number => this.field(index, 0);
  idAt = (index: number): number | null => orNull(this.field(index, 1));

  at(index: number): Row {
    const block = this.blocks[Math.floor(index / BLOCK_ROWS)]!;
    const at = (index % BLOCK_ROWS) * FIELDS;
    const { label, motClass, ignore, occluded, keyframe, attributes } = this.traits[block[at + 8]!]!;
    return {
      frame: block[at]!,
      id: orNull(block[at + 1]!),
      x: block[at + 2]!,
      y: block[at + 3]!,
      width: block[at + 4]!,
      height: block[at + 5]!,
      score: orNull(block[at + 6]!),
      visibility: orNull(block[at + 7]!),
      label,
      motClass,
      ignore,
      occluded,
      keyframe,
      attributes,
    };
  }

  *[Symbol.iterator](): Iterator<Row> {
    for (let index = 0; index < this.length; index++) yield this.at(index);
  }

  private field(index: number, field: number): number {
    return this.blocks[Math.floor(index / BLOCK_ROWS)]![(index % BLOCK_ROWS) * FIELDS + field]!;
  }

  private indexOfTraits({ label, motClass, ignore, occluded, keyframe, attributes }: Row): number {
    const last = this.traits.at(-1);
    const isLast =
      last?.label === label &&
      last.motClass === motClass &&
      last.ignore === ignore &&
      last.occluded === occluded &&
      last.keyframe === keyframe &&
      last.attributes === attributes;
    if (isLast) return this.traits.length - 1;
    const traits = { label, motClass, ignore, occluded, keyframe, attributes };
    const key = JSON.stringify(traits);
    if (!this.traitsIndex.has(key)) this.traitsIndex.set(key, this.traits.push(traits) - 1);
    return this.traitsIndex.get(key)!;
  }
}
