import type { Box, Size } from "../../shared/box.ts";
import type { Picture } from "../../shared/video.ts";
import { paintSkin, shadowOf, SKIN_SCALE } from "./koi-skin.ts";
import { paintLilies } from "./lilies.ts";
import type { Canvas } from "./paint.ts";
import { paintFloor, SHADOW, SHADOW_SLANT } from "./pond-floor.ts";
import { SCHOOL, swim, type Pose } from "./school.ts";

/** A pixel belongs to a fish, or is hidden by a lily, from this opacity on. */
const SOLID = 0.5;
const SHADOW_DARKNESS = 0.3;
const SHADOW_DISTANCE = 13;
/** No spine bends further to one side than this, in pixels. */
const FURTHEST_BEND = 30;

/** The whole fish, hidden parts included, and the share of its pixels that can be seen. */
export interface Sighting extends Box {
  visibility: number;
}

/** The pond, frame by frame. */
export class Scene {
  private readonly still: Uint8ClampedArray;
  private readonly pixels: Uint8ClampedArray;
  /** How much of the water shows at each pixel, between the lilies. */
  private readonly open: Float32Array;
  /** The uppermost fish at each pixel, counted from 1. */
  private readonly owners: Uint8Array;
  private readonly school;

  constructor(
    private readonly size: Size,
    fps: number,
  ) {
    const floor = paintFloor(size);
    const lilies = paintLilies(floor).values;
    this.owners = new Uint8Array(size.width * size.height);
    this.open = new Float32Array(this.owners.length).map((_, at) => 1 - lilies[4 * at + 3]!);
    this.still = new Uint8ClampedArray(lilies.length).map((_, at) =>
      at % 4 === 3 ? 255 : lilies[at]! + floor.values[at]! * this.open[at >> 2]!,
    );
    this.pixels = this.still.slice();
    this.school = SCHOOL.map((koi, seed) => {
      const skin = paintSkin(koi, seed);
      return { skin, shadow: shadowOf(skin, SHADOW, SHADOW_DARKNESS), poses: swim(koi, fps) };
    });
  }

  /** The picture is overwritten by the next call. */
  nextFrame(): { picture: Picture; sightings: Sighting[] } {
    this.pixels.set(this.still);
    this.owners.fill(0);
    const covered = this.school.map(({ skin, shadow, poses }, at) => {
      const pose = poses.next().value;
      const [x, y] = [pose.x + SHADOW_DISTANCE * SHADOW_SLANT.x, pose.y + SHADOW_DISTANCE * SHADOW_SLANT.y];
      this.draw(shadow, { ...pose, x, y });
      const own = this.draw(skin, pose);
      for (const pixel of own) this.owners[pixel] = at + 1;
      return own;
    });
    return {
      picture: { ...this.size, data: new Uint8Array(this.pixels.buffer) },
      sightings: covered.map((own, at) => this.sight(own, at + 1)),
    };
  }

  private sight(own: number[], owner: number): Sighting {
    let [left, right, top, bottom, seen] = [Infinity, 0, Infinity, 0, 0];
    for (const pixel of own) {
      const x = pixel % this.size.width;
      const y = (pixel - x) / this.size.width;
      left = Math.min(left, x);
      right = Math.max(right, x + 1);
      top = Math.min(top, y);
      bottom = Math.max(bottom, y + 1);
      if (this.owners[pixel] === owner && this.open[pixel]! > SOLID) seen++;
    }
    return { x: left, y: top, width: right - left, height: bottom - top, visibility: seen / own.length };
  }

  /** Bends a skin along the pose and lays it under the lilies. Gives the pixels where it is solid. */
  private draw(skin: Canvas, pose: Pose): number[] {
    const { pixels, open } = this;
    const { width, height } = this.size;
    const { values, width: columns, height: rows } = skin;
    const [cos, sin] = [Math.cos(pose.heading), Math.sin(pose.heading)];
    const bends = new Float32Array(columns).map(
      (_, u) => pose.bend((u - columns / 2) / SKIN_SCALE) * SKIN_SCALE,
    );
    const [long, wide] = [columns / 2 / SKIN_SCALE, rows / 2 / SKIN_SCALE + FURTHEST_BEND];
    const [reachX, reachY] = [
      long * Math.abs(cos) + wide * Math.abs(sin),
      long * Math.abs(sin) + wide * Math.abs(cos),
    ];
    const [left, right] = [
      Math.max(0, Math.floor(pose.x - reachX)),
      Math.min(width, Math.ceil(pose.x + reachX)),
    ];
    const [top, bottom] = [
      Math.max(0, Math.floor(pose.y - reachY)),
      Math.min(height, Math.ceil(pose.y + reachY)),
    ];
    const solid: number[] = [];

    for (let y = top; y < bottom; y++)
      for (let x = left; x < right; x++) {
        const u = columns / 2 - ((x - pose.x) * cos + (y - pose.y) * sin) * SKIN_SCALE;
        if (u < 0 || u >= columns - 1) continue;
        const v = rows / 2 + ((y - pose.y) * cos - (x - pose.x) * sin) * SKIN_SCALE - bends[u | 0]!;
        if (v < 0 || v >= rows - 1) continue;
        const texel = 4 * ((v | 0) * columns + (u | 0));
        if (values[texel + 3] === 0) continue;

        const across = u - (u | 0);
        const down = v - (v | 0);
        const opacity = between(values, texel + 3, 4 * columns, across, down);
        const pixel = y * width + x;
        if (opacity >= SOLID) solid.push(pixel);
        for (let channel = 0; channel < 3; channel++) {
          const under = pixels[4 * pixel + channel]!;
          const colour = between(values, texel + channel, 4 * columns, across, down);
          pixels[4 * pixel + channel] = under + (colour - under * opacity) * open[pixel]!;
        }
      }
    return solid;
  }
}

/** A channel's value between the pixel `at` and its three neighbours to the right and below. */
function between(values: Float32Array, at: number, rowLength: number, across: number, down: number): number {
  const upper = values[at]! + (values[at + 4]! - values[at]!) * across;
  const lower = values[at + rowLength]! + (values[at + rowLength + 4]! - values[at + rowLength]!) * across;
  return upper + (lower - upper) * down;
}
