import type { Box, Size } from "../../shared/box.ts";
import type { Picture } from "../../shared/video.ts";
import { crop, roundHalfToEven } from "../crop.ts";

const GREY = 128;

const scaleInto = (input: Size, source: Size) =>
  Math.min(input.width / source.width, input.height / source.height);

export function fittedSize(source: Size, input: Size): Size {
  const scaled = (side: number) => Math.max(roundHalfToEven(side * scaleInto(input, source)), 1);
  return { width: scaled(source.width), height: scaled(source.height) };
}

/** The picture as large as fits, in the middle of a grey one. */
export function letterbox(picture: Picture, input: Size): Picture {
  const { width, height } = fittedSize(picture, input);
  const whole = { x: 0, y: 0, width: picture.width, height: picture.height };
  const fitted =
    width === picture.width && height === picture.height
      ? picture
      : crop(picture, whole, { width, height }, { fill: [GREY, GREY, GREY], sampling: "coverage" });
  const data = new Uint8Array(4 * input.width * input.height).fill(GREY);
  const [left, top] = [(input.width - width) >> 1, (input.height - height) >> 1];
  for (let row = 0; row < height; row++)
    data.set(
      fitted.data.subarray(4 * width * row, 4 * width * (row + 1)),
      4 * ((top + row) * input.width + left),
    );
  return { ...input, data };
}

/** From the network's pixels to the video's. As in the authors' code, the letterbox's rounding is ignored. */
export function unletterbox({ x, y, width, height }: Box, input: Size, video: Size): Box {
  const scale = scaleInto(input, video);
  return {
    x: (x - input.width / 2) / scale + video.width / 2,
    y: (y - input.height / 2) / scale + video.height / 2,
    width: width / scale,
    height: height / scale,
  };
}
