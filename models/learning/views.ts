import { area, centre, contains, sharedArea, type Box, type Point, type Size } from "../../shared/box.ts";
import type { LabelledBox } from "../../shared/learning/lesson.ts";
import { mean, quantile } from "../../shared/linking/statistics.ts";
import { crop } from "../crop.ts";
import { pick, type Random } from "../graph/seeded-random.ts";
import type { Example } from "./example.ts";
import { fittingSide } from "./layout.ts";
import { RECIPE } from "./recipe.ts";

const MOSAIC_SIDE = 512;
/** An object that a view cuts further than this is neither an example nor background. */
const LEAST_SHOWN = 0.7;
/** ImageNet's mean, which is what the trunk pads with. */
const FILL = [124, 116, 104] as const;

/** A window of an example, as it is shown in a part of a view. */
interface Tile {
  source: Example;
  window: Box;
  place: Box;
  mirrored: boolean;
  upturned: boolean;
  /** Whether rows and columns change places. Only square tiles do. */
  transposed: boolean;
  contrast: number;
}

function toView({ window, place, mirrored, upturned, transposed }: Tile, point: Point): Point {
  let [x, y] = [(point.x - window.x) / window.width, (point.y - window.y) / window.height];
  if (transposed) [x, y] = [y, x];
  return {
    x: place.x + place.width * (mirrored ? 1 - x : x),
    y: place.y + place.height * (upturned ? 1 - y : y),
  };
}

function toSource({ window, place, mirrored, upturned, transposed }: Tile, point: Point): Point {
  let [x, y] = [(point.x - place.x) / place.width, (point.y - place.y) / place.height];
  [x, y] = [mirrored ? 1 - x : x, upturned ? 1 - y : y];
  if (transposed) [x, y] = [y, x];
  return { x: window.x + window.width * x, y: window.y + window.height * y };
}

function moved(tile: Tile, box: LabelledBox): LabelledBox {
  const [a, b] = [toView(tile, box), toView(tile, { x: box.x + box.width, y: box.y + box.height })];
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  return { ...box, x, y, width: Math.abs(a.x - b.x), height: Math.abs(a.y - b.y) };
}

function paint(
  { source, window, place, mirrored, upturned, transposed, contrast }: Tile,
  view: Example["picture"],
) {
  const { data } = crop(source.picture, window, place, { fill: FILL, sampling: "bilinear" });
  const levels = Uint8ClampedArray.from({ length: 256 }, (_, level) => level * contrast);
  for (let row = 0; row < place.height; row++) {
    const y = upturned ? place.height - 1 - row : row;
    let to = 4 * ((place.y + row) * view.width + place.x);
    for (let column = 0; column < place.width; column++, to += 4) {
      const x = mirrored ? place.width - 1 - column : column;
      const from = 4 * (transposed ? x * place.width + y : y * place.width + x);
      for (let colour = 0; colour < 3; colour++) view.data[to + colour] = levels[data[from + colour]!]!;
    }
  }
}

/** Whether the tile shows most of what its frame shows of the box. */
function showsMost({ source: { picture }, window }: Tile, box: Box): boolean {
  const inFrame = sharedArea(box, { x: 0, y: 0, width: picture.width, height: picture.height });
  return sharedArea(box, window) >= LEAST_SHOWN * inFrame;
}

function compose({ width, height }: Size, tiles: Tile[]): Example {
  const picture = { width, height, data: new Uint8Array(4 * width * height) };
  for (const tile of tiles) paint(tile, picture);
  // A centre beyond its tile would be taught on another's pixels.
  const shows = (tile: Tile, box: Box) =>
    showsMost(tile, box) && (tiles.length === 1 || contains(tile.window, centre(box)));
  const cut = tiles.map((tile) =>
    tile.source.objects.filter((box) => sharedArea(box, tile.window) > 0 && !shows(tile, box)),
  );
  return {
    picture,
    objects: tiles.flatMap((tile) =>
      tile.source.objects.filter((box) => shows(tile, box)).map((box) => moved(tile, box)),
    ),
    isKnown(point) {
      const index = tiles.findIndex(({ place }) => contains(place, point));
      const original = toSource(tiles[index]!, point);
      return tiles[index]!.source.isKnown(original) && !cut[index]!.some((box) => contains(box, original));
    },
  };
}

/** Whether objects lie every way, as under a microscope or a drone. Those that stand keep their proportions. */
export function objectsTurn(objects: LabelledBox[]): boolean {
  return [...new Set(objects.map(({ label }) => label))].every((label) => {
    const slants = objects
      .filter((box) => box.label === label)
      .map((box) => Math.log(box.width / box.height));
    return Math.abs(mean(slants)) < Math.max(0.7 * mean(slants.map(Math.abs)), 0.1);
  });
}

/** Makes new pictures from a few, by mirroring, zooming and cutting. */
export function viewMaker(objects: LabelledBox[], random: Random) {
  const turns = objectsTurn(objects);
  const around = (factor: number) => factor ** (2 * random() - 1);
  const pose = () => ({
    mirrored: random() < 0.5,
    upturned: turns && random() < 0.5,
    transposed: turns && random() < 0.5,
    contrast: around(RECIPE.contrast),
  });
  const lengths = objects.map(({ width, height }) => Math.max(width, height));
  const side = fittingSide(Math.min(Math.max(1.7 * quantile(lengths, 0.75), 96), MOSAIC_SIDE / 2));
  const across = Math.round(MOSAIC_SIDE / side);
  const size = { width: across * side, height: across * side };

  /** It stays in the picture where it can, since the trunk sees a picture's edge differently from any filling. */
  function windowOn(box: Box, picture: Size): Box {
    const length = Math.max(side * around(RECIPE.zoom), Math.max(box.width, box.height));
    const [width, height] = [length * around(1.08), length * around(1.08)];
    const start = (middle: number, extent: number, own: number, limit: number) => {
      const wanted = middle - extent / 2 + (random() - 0.5) * Math.max(extent - own, 0) * 0.6;
      return Math.max(Math.min(wanted, limit - extent), 0);
    };
    const { x, y } = centre(box);
    return {
      x: start(x, width, box.width, picture.width),
      y: start(y, height, box.height, picture.height),
      width,
      height,
    };
  }

  return {
    mosaicPixels: area(size),

    whole(source: Example): Example {
      const { width, height } = source.picture;
      const zoom = around(RECIPE.zoom);
      const place = { x: 0, y: 0, width: fittingSide(width * zoom), height: fittingSide(height * zoom) };
      const window = { x: 0, y: 0, width, height };
      return compose(place, [{ source, window, place, ...pose(), mirrored: true, transposed: false }]);
    },

    /** Objects side by side with little background, so that the trunk's time goes on them. Rare labels get their share. */
    mosaic(sources: Example[]): Example {
      const all = sources.flatMap((source) => source.objects.map((box) => ({ source, box })));
      const labels = [...new Set(all.map(({ box }) => box.label))];
      const byLabel = labels.map((label) => all.filter(({ box }) => box.label === label));
      const tiles = Array.from({ length: across * across }, (_, index) => {
        const { source, box } = pick(random() < 0.5 ? all : pick(byLabel, random), random);
        const place = {
          x: side * (index % across),
          y: side * Math.floor(index / across),
          width: side,
          height: side,
        };
        return { source, window: windowOn(box, source.picture), place, ...pose() };
      });
      return compose(size, tiles);
    },
  };
}
