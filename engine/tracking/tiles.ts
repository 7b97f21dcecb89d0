import type { Detector } from "../../models/detector.ts";
import { distinctDetections, unrepeated } from "../../models/distinct-detections.ts";
import { iou, type Box, type Size } from "../../shared/box.ts";
import type { Detection } from "../../shared/detection.ts";
import { sizeOf } from "../../shared/linking/sighting.ts";
import type { Preset } from "../../shared/model-info.ts";
import type { FrameSource, Picture } from "../../shared/video.ts";

/** Raise it with any change to the tiles or their boxes, so that cached ones are not used. */
const REVISION = 1;

/** A tile is this many times smaller than the frame on each side, and fills the network's whole input. */
const ZOOM = 2;
/** Where tiles may start, as shares of the frame. They overlap by half, so a small object is whole in one. */
const STARTS = [0, 0.25, 0.5];
/** Networks see objects badly below this size, in their input's pixels. */
const SMALL = 36;
/** A tile must hold this many small boxes, however weak. Fewer spends time on stray ones. */
const FEWEST_SMALL = 2;
/** A box this near to a tile's edge, as a share of its width, may be cut off. */
const EDGE = 0.01;
/** Boxes from two views that overlap more than this are one object. */
const SAME_OBJECT_IOU = 0.4;

/** `balanced` takes a tile only where the video has detail that the network's input has lost. */
export function mostTiles(preset: Preset, video: Size, input: Size): number {
  return { fast: 0, balanced: video.width >= 1.5 * input.width ? 1 : 0, best: 3 }[preset];
}

/** The detector, with a closer look at the parts of each frame that hold most small objects of these classes. */
export function withTiles(
  detector: Detector,
  video: FrameSource,
  preset: Preset,
  classes: string[],
): Detector {
  const { lens } = detector;
  const { info } = video;
  const most = lens ? mostTiles(preset, info, lens.size) : 0;
  if (!lens || most === 0) return detector;
  const small = (SMALL * info.width) / lens.size.width;
  const isWanted = ({ label }: Detection) => classes.length === 0 || classes.includes(label);
  const enlarged = { width: ZOOM * lens.size.width, height: ZOOM * lens.size.height };

  const lookInto = async (tile: Box, picture: Picture) =>
    (await lens.detectIn(cutOut(picture, tile.x / info.width, tile.y / info.height, lens.size)))
      .map((found) => ({
        ...found,
        x: tile.x + found.x / ZOOM,
        y: tile.y + found.y / ZOOM,
        width: found.width / ZOOM,
        height: found.height / ZOOM,
      }))
      .filter((box) => sizeOf(box) < ZOOM * small && isWholeIn(tile, box, info));

  return {
    get device() {
      return detector.device;
    },
    get cacheKey() {
      return `${detector.cacheKey} tiles-${REVISION}-${most}-${classes.toSorted().join()}`;
    },
    framesPerSecond: detector.framesPerSecond,
    async detect(frame) {
      // It is read before it is known to be needed, since by then the decoder has gone on.
      const [whole, picture] = await Promise.all([detector.detect(frame), video.read(frame, enlarged)]);
      const tiles = chooseTiles(
        whole.filter((box) => isWanted(box) && sizeOf(box) < small),
        info,
        most,
      );
      // A closer look also shows which small boxes were on nothing.
      const far = whole.filter(
        (box) => sizeOf(box) >= small || !tiles.some((tile) => isWholeIn(tile, box, info)),
      );
      return merge([far, ...(await Promise.all(tiles.map((tile) => lookInto(tile, picture))))]);
    },
    close: () => detector.close(),
  };
}

function isWholeIn(tile: Box, box: Box, video: Size): boolean {
  const margin = EDGE * tile.width;
  const along = (at: "x" | "y", side: "width" | "height") =>
    (tile[at] === 0 || box[at] > tile[at] + margin) &&
    (tile[at] + tile[side] === video[side] || box[at] + box[side] < tile[at] + tile[side] - margin);
  return along("x", "width") && along("y", "height");
}

function chooseTiles(small: Box[], video: Size, most: number): Box[] {
  if (most === 0) return [];
  const { width, height } = video;
  const { tile, held } = STARTS.flatMap((y) =>
    STARTS.map((x) => {
      const tile = { x: x * width, y: y * height, width: width / ZOOM, height: height / ZOOM };
      return { tile, held: small.filter((box) => isWholeIn(tile, box, video)) };
    }),
  ).reduce((best, other) => (other.held.length > best.held.length ? other : best));
  if (held.length < FEWEST_SMALL) return [];
  return [
    tile,
    ...chooseTiles(
      small.filter((box) => !held.includes(box)),
      video,
      most - 1,
    ),
  ];
}

/** The part of this size that starts at these shares of the picture. */
function cutOut(picture: Picture, across: number, down: number, { width, height }: Size): Picture {
  const data = new Uint8Array(4 * width * height);
  const [left, top] = [Math.round(across * picture.width), Math.round(down * picture.height)];
  for (let row = 0; row < height; row++) {
    const start = 4 * ((top + row) * picture.width + left);
    data.set(picture.data.subarray(start, start + 4 * width), 4 * row * width);
  }
  return { width, height, data };
}

/** Within one view, the detector has already said which overlapping boxes are different objects. */
function merge(views: Detection[][]): Detection[] {
  const all = views.flatMap((boxes, view) => boxes.map((box) => ({ box, view, score: box.score })));
  const kept = unrepeated(
    all,
    (a, b) => a.view !== b.view && a.box.label === b.box.label && iou(a.box, b.box) > SAME_OBJECT_IOU,
  );
  return distinctDetections(
    kept.map(({ box }) => box),
    1,
  );
}
