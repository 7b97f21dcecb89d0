import type { Anchor, Video } from "../../project/records.ts";
import type { Range } from "../../range.ts";
import { strideOf } from "./sample.ts";

const PLACE = 4;

/** Colours are read at every other look. More often costs time, and tells little more. */
export const isColoured = (frame: number, video: Video): boolean => frame % (2 * strideOf(video)) === 0;

const placeOf = ({ x, y, width, height }: Anchor) => Int16Array.of(x, y, width, height);

/** The colours of boxes, kept by frame and place so that they outlive any change of identity. */
export class ColourBook {
  /** The frames whose colours are on their way, in order. */
  awaited: Range[] = [];

  /** Each entry is a box in whole pixels, and then its colours. A page is one frame's entries, end to end. */
  constructor(readonly pages = new Map<number, { entries: number; numbers: Int16Array }>()) {}

  readonly get = (box: Anchor): number[] | undefined => {
    const page = this.pages.get(box.frame);
    if (!page) return undefined;
    const { entries, numbers } = page;
    const [place, length] = [placeOf(box), numbers.length / entries];
    for (let at = 0; at < numbers.length; at += length)
      if (numbers[at] === place[0] && place.every((value, index) => numbers[at + index] === value))
        return Array.from(numbers.subarray(at + PLACE, at + length));
    return undefined;
  };

  add(box: Anchor, colours: readonly number[]): void {
    const { entries, numbers: old } = this.pages.get(box.frame) ?? { entries: 0, numbers: new Int16Array() };
    const numbers = new Int16Array(old.length + PLACE + colours.length);
    numbers.set(old);
    numbers.set([...placeOf(box), ...colours], old.length);
    this.pages.set(box.frame, { entries: entries + 1, numbers });
  }

  countIn({ first, last }: Range): number {
    let count = 0;
    for (let frame = first; frame <= last; frame++) count += this.pages.get(frame)?.entries ?? 0;
    return count;
  }
}
