import type { Box, Size } from "../../shared/box.ts";
import type { Picture } from "../../shared/video.ts";
import { bendSkin } from "./bend-skin.ts";
import { paintSkin, shadowOf } from "./koi-skin.ts";
import { paintLilies } from "./lilies.ts";
import type { Canvas } from "./paint.ts";
import { paintFloor, SHADOW_SLANT } from "./pond-floor.ts";
import { SCHOOL, swim, type Pose } from "./school.ts";

/** A pixel belongs to a fish, or is hidden by a lily, from this opacity on. */
const SOLID = 0.5;
const SHADOW_DARKNESS = 0.4;
const SHADOW_DISTANCE = 13;

/** The whole fish, hidden parts included, and the share of its pixels that can be seen. */
export interface Sighting extends Box {
  visibility: number;
}

/** The pond, frame by frame. Every fish keeps well inside the picture. */
export class Scene {
  private readonly still: Uint8Array;
  private readonly pixels: Uint8Array;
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
    this.open = new Float32Array(this.owners.length);
    this.still = new Uint8Array(lilies.length).fill(255);
    for (let pixel = 0; pixel < this.open.length; pixel++) {
      const open = (this.open[pixel] = 1 - lilies[4 * pixel + 3]!);
      for (let at = 4 * pixel; at < 4 * pixel + 3; at++)
        this.still[at] = Math.min(255, lilies[at]! + floor.values[at]! * open + 0.5);
    }
    this.pixels = this.still.slice();
    this.school = SCHOOL.map((koi, seed) => {
      const skin = paintSkin(koi, seed);
      return { skin, shadow: shadowOf(skin), poses: swim(koi, fps) };
    });
  }

  /** The picture is overwritten by the next call. */
  nextFrame(): { picture: Picture; sightings: Sighting[] } {
    this.pixels.set(this.still);
    this.owners.fill(0);
    const covered = this.school.map(({ skin, shadow, poses }, at) => {
      const own = this.draw(skin, shadow, poses.next().value);
      for (const pixel of own) this.owners[pixel] = at + 1;
      return own;
    });
    return {
      picture: { ...this.size, data: this.pixels },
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

  /** Lays a skin under the lilies, and its shadow under that. Gives the pixels where it is solid. */
  private draw(skin: Canvas, shadow: Float32Array, pose: Pose): number[] {
    const { pixels, open } = this;
    const { values, width: columns, height: rows } = skin;
    const { du, dv, bends, stretches } = bendSkin(skin, pose);
    const { width } = this.size;
    const shadowShift =
      Math.round(SHADOW_DISTANCE * SHADOW_SLANT.y) * width + Math.round(SHADOW_DISTANCE * SHADOW_SLANT.x);
    const solid: number[] = [];

    // Shadows fall downward, so going down the rows paints each shadow before the fish that may cover it.
    for (const stretch of stretches)
      for (let x = stretch.left; x < stretch.right; x++) {
        const u = stretch.u + x * du;
        const v = stretch.v + x * dv - bends[u | 0]!;
        if (v < 0 || v >= rows - 1) continue;
        const texel = (v | 0) * columns + (u | 0);
        if (shadow[texel] === 0) continue;
        const pixel = stretch.y * width + x;
        const shaded = 4 * (pixel + shadowShift);
        const light = 1 - SHADOW_DARKNESS * shadow[texel]! * open[pixel + shadowShift]!;
        for (let at = shaded; at < shaded + 3; at++) pixels[at] = pixels[at]! * light + 0.5;
        if (values[4 * texel + 3] === 0) continue;

        const across = u - (u | 0);
        const down = v - (v | 0);
        const opacity = between(values, 4 * texel + 3, 4 * columns, across, down);
        if (opacity >= SOLID) solid.push(pixel);
        for (let channel = 0; channel < 3; channel++) {
          const under = pixels[4 * pixel + channel]!;
          const colour = between(values, 4 * texel + channel, 4 * columns, across, down);
          pixels[4 * pixel + channel] = Math.min(
            255,
            under + (colour - under * opacity) * open[pixel]! + 0.5,
          );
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
