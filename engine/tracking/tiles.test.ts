import { expect, test, vi } from "vitest";
import type { Detector } from "../../models/detector.ts";
import { contains, type Box } from "../../shared/box.ts";
import type { Detection } from "../../shared/detection.ts";
import { paint } from "../../shared/linking/testing/scenes.ts";
import type { Preset } from "../../shared/model-info.ts";
import type { FrameSource, Picture } from "../../shared/video.ts";
import { withTiles } from "./tiles.ts";

const info = { width: 800, height: 400, frames: 1, fps: 25, pixelAspect: 1 };
const size = { width: 400, height: 200 };
const square = (x: number, y: number, side: number): Box => ({ x, y, width: side, height: side });

/** Finds each grey level as one object, more surely the more pixels it has, and none under 3 pixels wide. */
function findSquares({ width, height, data }: Picture): Detection[] {
  const pixelsOf = new Map<number, number[]>();
  for (let pixel = 0; pixel < width * height; pixel++)
    if (data[4 * pixel])
      pixelsOf.set(data[4 * pixel]!, [pixelsOf.get(data[4 * pixel]!)?.[0] ?? pixel, pixel]);
  const scale = info.width / width;
  return [...pixelsOf.values()].flatMap(([first = 0, last = 0]) => {
    const [x, y] = [first % width, Math.floor(first / width)];
    const [across, down] = [(last % width) - x + 1, Math.floor(last / width) - y + 1];
    const box = { x: x * scale, y: y * scale, width: across * scale, height: down * scale };
    return across < 3 ? [] : [{ ...box, score: Math.min(across / 20, 1), label: "square" }];
  });
}

async function detect(squares: Box[], preset: Preset, classes: string[] = []) {
  const video: FrameSource = {
    info,
    read: (_frame, to = info) =>
      Promise.resolve(
        paint(to, (x, y) => {
          const point = { x: ((x + 0.5) * info.width) / to.width, y: ((y + 0.5) * info.height) / to.height };
          return 1 + squares.findIndex((box) => contains(box, point));
        }),
      ),
  };
  const detectIn = vi.fn((picture: Picture) => Promise.resolve(findSquares(picture)));
  const detector: Detector = {
    device: { kind: "cpu", name: "CPU" },
    cacheKey: "squares",
    framesPerSecond: 5,
    lens: { size, detectIn },
    detect: (frame) => video.read(frame, size).then(detectIn),
    close: () => Promise.resolve(),
  };
  const found = await withTiles(detector, video, preset, classes).detect(1);
  const boxes = found.map(({ x, y, width, height }) => ({ x, y, width, height })).sort((a, b) => a.x - b.x);
  return { boxes, views: detectIn.mock.calls.length };
}

const left = [square(20, 20, 8), square(60, 20, 8)];
const right = [square(700, 300, 8), square(720, 340, 4), square(740, 300, 8), square(760, 300, 8)];

test("a tile goes where most small objects are, and finds the one that the whole frame hid", async () => {
  expect(await detect([...left, ...right], "balanced")).toEqual({ boxes: [...left, ...right], views: 2 });
  expect(await detect(right, "fast")).toEqual({ boxes: right.toSpliced(1, 1), views: 1 });
});

test("best takes only as many tiles as there are crowds of small objects", async () => {
  expect((await detect([...left, ...right], "best")).views).toBe(3);
});

test("an object that a tile cuts, or that both views find, has one whole box", async () => {
  const squares = [...left, square(100, 60, 100), square(360, 100, 80)];
  expect(await detect(squares, "best")).toEqual({ boxes: squares, views: 2 });
});

test("large objects, and small ones of another class, cost no tile", async () => {
  expect((await detect([square(20, 20, 100), square(200, 20, 100)], "best")).views).toBe(1);
  expect((await detect(right, "best", ["circle"])).views).toBe(1);
});
