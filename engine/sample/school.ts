import type { Point } from "../../shared/box.ts";
import type { Markings } from "./koi-skin.ts";
import type { Colour } from "./paint.ts";

export interface Pose extends Point {
  /** The way that the nose points, in radians. */
  heading: number;
  /** How far the spine lies to one side, in pixels, at a distance behind the fish's middle. */
  bend(behind: number): number;
}

export interface Koi extends Markings {
  /** It swims round a tilted oval, from the angle `start`. A negative speed (pixels a second) goes the other way. */
  route: Point & { wide: number; tall: number; tilt: number; start: number; speed: number };
}

const WHITE: Colour = [250, 245, 234];
const RED: Colour = [228, 52, 28];
const INK: Colour = [34, 32, 40];

/** From the deepest to the one nearest the surface. */
export const SCHOOL: Koi[] = [
  {
    length: 124,
    ground: [160, 196, 228],
    patches: [{ colour: [84, 128, 190], share: 0.45, size: 0.09 }],
    route: { x: 300, y: 270, wide: 190, tall: 150, tilt: 0.3, start: 3.3, speed: -70 },
  },
  {
    length: 142,
    ground: [255, 196, 48],
    patches: [{ colour: [255, 222, 120], share: 0.35, size: 0.2 }],
    route: { x: 520, y: 290, wide: 310, tall: 150, tilt: -0.2, start: 0.5, speed: 82 },
  },
  {
    length: 116,
    ground: [236, 62, 44],
    patches: [],
    route: { x: 690, y: 250, wide: 175, tall: 150, tilt: 0.2, start: 5.4, speed: -88 },
  },
  {
    length: 134,
    ground: WHITE,
    patches: [{ colour: INK, share: 0.22, size: 0.075 }],
    route: { x: 470, y: 290, wide: 250, tall: 170, tilt: 0.15, start: 1.9, speed: -66 },
  },
  {
    length: 130,
    ground: [255, 132, 28],
    patches: [{ colour: INK, share: 0.14, size: 0.09 }],
    route: { x: 490, y: 250, wide: 330, tall: 140, tilt: 0.12, start: 4.5, speed: 76 },
  },
  {
    length: 152,
    ground: WHITE,
    patches: [{ colour: RED, share: 0.52, size: 0.14 }],
    route: { x: 440, y: 275, wide: 270, tall: 115, tilt: -0.25, start: 3.0, speed: 64 },
  },
];

/** The fish's pose in each frame. It surges a little, curves with its route, and beats its tail as it goes. */
export function* swim({ route, length }: Koi, fps: number): Generator<Pose, never> {
  const { wide, tall, tilt, speed } = route;
  const way = Math.sign(speed);
  let [angle, beat] = [route.start, 5 * route.start];
  for (let frame = 0; ; frame++) {
    const [x, y] = [wide * Math.cos(angle), tall * Math.sin(angle)];
    const [dx, dy] = [-wide * Math.sin(angle), tall * Math.cos(angle)];
    const curvature = (way * wide * tall) / Math.hypot(dx, dy) ** 3;
    const phase = beat;
    yield {
      x: route.x + x * Math.cos(tilt) - y * Math.sin(tilt),
      y: route.y + x * Math.sin(tilt) + y * Math.cos(tilt),
      heading: Math.atan2(way * dy, way * dx) + tilt,
      bend(behind) {
        const along = behind / length + 0.5;
        const sway = length * (0.008 + 0.07 * along ** 2.4) * Math.sin(phase - 5.2 * along);
        return (along > 0 ? sway : length * 0.008 * Math.sin(phase)) + 0.3 * curvature * behind * behind;
      },
    };
    const step = (speed / fps) * (1 + 0.22 * Math.sin((1.3 * frame) / fps + 3 * route.start));
    angle += step / Math.hypot(dx, dy);
    beat += (11 * Math.abs(step)) / length;
  }
}
