import { area } from "../../shared/box.ts";
import { pick, type Random } from "../graph/seeded-random.ts";
import { countOf, rowOf, type Tensor } from "../graph/tensor.ts";
import type { CellTargets } from "./cell-targets.ts";
import { CHANNELS, STRIDE } from "./layout.ts";
import type { Targets } from "./losses.ts";
import { RECIPE } from "./recipe.ts";

/** Cooler cells are too far from a centre to be asked for its box. */
const BOX_HEAT = 0.2;
/** The share of a view's background that counts as hard. */
const HARD_SHARE = 0.015;

/** A picture after the trunk. */
export interface View extends CellTargets {
  features: Tensor;
  context: Tensor;
  /** The background that the model most takes for objects. */
  hard: number[];
}

export interface Batch {
  inputs: Record<"cells" | "objects" | "context", Tensor>;
  targets: Targets<Tensor>;
}

export interface BatchShape {
  /** How many views a batch draws on. */
  views: number;
  labels: number;
  identities: number;
}

export function hardestCells({ background }: View, heat: Tensor): number[] {
  return background
    .map((cell) => ({ cell, heat: Math.max(...rowOf(heat, cell)) }))
    .sort((a, b) => b.heat - a.heat)
    .slice(0, Math.ceil(HARD_SHARE * background.length))
    .map(({ cell }) => cell);
}

/** Each cell takes its mask from a random place in this, which is far quicker than drawing one. */
const dropoutGains = (random: Random) =>
  Float32Array.from({ length: 16 * CHANNELS }, () =>
    random() < RECIPE.dropout ? 0 : 1 / (1 - RECIPE.dropout),
  );

const zeros = (...shape: number[]): Tensor => ({ shape, data: new Float32Array(countOf(shape)) });

/** Draws cells at random. Nearly all of a picture is easy background, which would teach nothing. */
export function drawBatch(from: View[], { views, labels, identities }: BatchShape, random: Random): Batch {
  const { centres, near, anywhere, hard } = RECIPE.batch;
  const [asked, rows] = [centres / views, (centres + near + anywhere + hard) / views];
  const perCell = (channels: number) => zeros(views, rows, channels);
  const inputs = {
    cells: perCell(CHANNELS),
    objects: zeros(views, asked, CHANNELS),
    context: zeros(views, ...from[0]!.context.shape.slice(1)),
  };
  const targets = {
    heat: perCell(labels),
    known: perCell(1),
    edges: perCell(4),
    offset: perCell(2),
    boxWeight: perCell(1),
    identity: zeros(views, asked, identities),
  };

  const gains = dropoutGains(random);
  function put(view: View, cell: number, row: number): void {
    const [from, to, mask] = [
      cell * CHANNELS,
      row * CHANNELS,
      Math.floor(random() * (gains.length - CHANNELS)),
    ];
    const [source, cells] = [view.features.data, inputs.cells.data];
    for (let i = 0; i < CHANNELS; i++) cells[to + i] = source[from + i]! * gains[mask + i]!;
    targets.known.data[row] = 1;
    const target = view.near.get(cell);
    if (!target) return;
    const { object, middle, heat } = target;
    targets.heat.data[row * labels + object.label] = heat;
    if (heat < BOX_HEAT) return;
    const [left, top] = [middle.x * STRIDE - object.x, middle.y * STRIDE - object.y];
    targets.edges.data.set([left, top, object.width - left, object.height - top], 4 * row);
    targets.offset.data.set(
      [middle.x - (cell % view.columns), middle.y - Math.floor(cell / view.columns)],
      2 * row,
    );
    // A large object has more cells, and larger errors in each.
    targets.boxWeight.data[row] = (heat * RECIPE.objectSide) / Math.sqrt(area(object));
  }

  for (let slot = 0; slot < views; slot++) {
    const view = pick(from, random);
    inputs.context.data.set(view.context.data, slot * view.context.data.length);
    const pools = [
      [view.centres, centres],
      [[...view.near.keys()], near],
      [view.background, anywhere],
      [view.hard, hard],
    ] as const;
    let row = slot * rows;
    for (const [pool, count] of pools)
      for (let drawn = 0; drawn < count / views; drawn++, row++) {
        const cells = pool.length > 0 ? pool : view.background;
        if (cells.length === 0) continue;
        const cell = pick(cells, random);
        put(view, cell, row);
        if (cells !== view.centres) continue;
        const index = slot * asked + drawn;
        inputs.objects.data.set(rowOf(inputs.cells, row), index * CHANNELS);
        targets.identity.data[index * identities + view.near.get(cell)!.object.identity] = 1;
      }
  }
  return { inputs, targets };
}
