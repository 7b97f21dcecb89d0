/** Pairs of a true and a tracked box that overlap, frame after frame. All other pairs have an IoU of 0. */
export class Overlaps {
  length = 0;
  /** The two boxes' places within their frame. */
  row = new Int32Array(1024);
  column = new Int32Array(1024);
  /** Which two tracks the boxes belong to, as an index into a comparison's pairs. */
  pair = new Int32Array(1024);
  iou = new Float64Array(1024);

  add(row: number, column: number, pair: number, iou: number): void {
    if (this.length === this.iou.length) {
      this.row = filledFrom(this.row, new Int32Array(this.length * 2));
      this.column = filledFrom(this.column, new Int32Array(this.length * 2));
      this.pair = filledFrom(this.pair, new Int32Array(this.length * 2));
      this.iou = filledFrom(this.iou, new Float64Array(this.length * 2));
    }
    this.row[this.length] = row;
    this.column[this.length] = column;
    this.pair[this.length] = pair;
    this.iou[this.length++] = iou;
  }

  /** Adds those of one frame, from each side's left, top, right and bottom edges. Their pair is left at -1. */
  addBetween(truth: Float64Array, tracked: Float64Array): void {
    for (let a = 0; a < truth.length; a += 4) {
      const left = truth[a]!;
      const top = truth[a + 1]!;
      const right = truth[a + 2]!;
      const bottom = truth[a + 3]!;
      const area = (right - left) * (bottom - top);
      if (area <= Number.EPSILON) continue;
      for (let b = 0; b < tracked.length; b += 4) {
        if (tracked[b]! >= right || tracked[b + 2]! <= left) continue;
        const width = Math.min(right, tracked[b + 2]!) - Math.max(left, tracked[b]!);
        const height = Math.min(bottom, tracked[b + 3]!) - Math.max(top, tracked[b + 1]!);
        if (width <= 0 || height <= 0) continue;
        const otherArea = (tracked[b + 2]! - tracked[b]!) * (tracked[b + 3]! - tracked[b + 1]!);
        const shared = width * height;
        if (otherArea > Number.EPSILON) this.add(a / 4, b / 4, -1, shared / (area + otherArea - shared));
      }
    }
  }
}

function filledFrom<Numbers extends Int32Array | Float64Array>(old: Numbers, larger: Numbers): Numbers {
  larger.set(old);
  return larger;
}
