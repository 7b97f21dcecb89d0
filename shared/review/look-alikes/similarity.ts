import type { Similarity } from "../../calls/review.ts";
import { anchorOf } from "../../edits/decisions.ts";
import { colourOdds, fitColours, type Colours } from "../../linking/colours.ts";
import type { Sighting } from "../../linking/sighting.ts";
import { median, sigmoid } from "../../linking/statistics.ts";
import type { TrackBox } from "../../project/chunk.ts";
import type { RecordReader } from "../../project/record-set.ts";
import type { Key, Track } from "../../project/records.ts";
import { countFrames, extentOf } from "../../project/track-facts.ts";
import { ALL_FRAMES, intersect, type Range } from "../../range.ts";
import { spreadOver } from "../../spread-over.ts";
import { portraitOf } from "./portrait.ts";
import { sampleBoxes, strideOf } from "../scene/sample.ts";
import type { Setting } from "../scene/scene.ts";
import type { Work } from "../work.ts";

const MOST_BOXES = 40;
const SHOWN_BOXES = 4;

/** The median, so that the moments in which the object is hidden do not count. */
function coloursOf(portrait: Sighting[]): Colours {
  const all = portrait.map(({ detection }) => detection.appearance!);
  return { mean: all[0]!.map((_, at) => median(all.map((colours) => colours[at]!))), weight: all.length };
}

/** How alike the longest tracks in a range look. Those whose pictures have not been read are left out. */
export function* similarityOf(
  setting: Setting,
  records: RecordReader,
  { range = ALL_FRAMES, track: chosen, limit }: { range?: Range; track?: Key; limit: number },
): Work<Pick<Similarity, "tracks" | "cells">> {
  const { video, read } = setting;
  const longest = records
    .ofVideo("track", video.key)
    .map((track) => ({
      track,
      frames: track.key === chosen ? Infinity : countFrames(intersect(track.spans, [range])),
    }))
    .filter(({ frames }) => frames > 0)
    .sort((a, b) => b.frames - a.frames)
    .slice(0, 2 * limit);
  const seen: { track: Track; boxes: TrackBox[] }[] = [];
  for (const { track } of longest) {
    if (seen.length === limit || video.path === null) break;
    // A long track is sampled at wider steps, which still fall on frames whose colours are read.
    const within = intersect(track.spans, [range]).length > 0 ? range : ALL_FRAMES;
    const step = 2 * strideOf(video);
    const stride = step * Math.ceil(countFrames(intersect(track.spans, [within])) / step / (2 * MOST_BOXES));
    const boxes = sampleBoxes(track, within, stride, read).filter((box) => setting.coloursOf(box));
    if (boxes.length >= 2) seen.push({ track, boxes: spreadOver(boxes, MOST_BOXES) });
    yield;
  }
  seen.sort((a, b) => extentOf(a.track).first - extentOf(b.track).first || a.track.id - b.track.id);
  const portraits = seen.map(({ track, boxes }) => portraitOf(track, boxes, setting));
  const spread = fitColours(portraits);
  if (!spread) return { tracks: [], cells: [] };
  const wholes = portraits.map(coloursOf);
  const halves = (own: Sighting[]) =>
    [coloursOf(own.slice(0, own.length >> 1)), coloursOf(own.slice(own.length >> 1))] as const;
  return {
    tracks: seen.map(({ track, boxes }) => ({
      track: track.key,
      places: spreadOver(boxes, SHOWN_BOXES).map(anchorOf),
    })),
    cells: wholes.map((a, row) =>
      wholes.map((b, column) => {
        const [one, other] = row === column ? halves(portraits[row]!) : [a, b];
        return sigmoid(colourOdds(one, other, spread));
      }),
    ),
  };
}
