import type { Box, Size } from "../../shared/box.ts";
import type { Picture } from "../../shared/video.ts";
import type { Tensor } from "../graph/tensor.ts";
import type { Preparation } from "./layout.ts";

const PADDING_GREY = 114;

/** Where the video's picture lies in the input, in whole pixels, once it is scaled to fit `within`. */
export function placePicture(video: Size, input: Size, fit: Preparation["fit"], within = input): Box {
  if (fit === "stretch") return { x: 0, y: 0, ...input };
  const scale = Math.min(within.width / video.width, within.height / video.height);
  const scaled = (side: number) => Math.max(Math.round(side * scale), 1);
  const [width, height] = [scaled(video.width), scaled(video.height)];
  const margin = (spare: number) => (fit === "centre" ? Math.floor(spare / 2) : 0);
  return { x: margin(input.width - width), y: margin(input.height - height), width, height };
}

/** `picture` has the size of `place`. */
export function pictureInput(
  picture: Picture,
  place: Box,
  input: Size,
  planes: Preparation["planes"],
): Tensor {
  const pixels = input.width * input.height;
  const data = new Float32Array(planes.length * pixels);
  const bytes = picture.data;
  for (const [index, { colour, mean, deviation }] of planes.entries()) {
    const values = Float32Array.from({ length: 256 }, (_, byte) => (byte - mean) / deviation);
    const plane = data.subarray(index * pixels, (index + 1) * pixels).fill(values[PADDING_GREY]!);
    for (let row = 0, from = colour; row < place.height; row++) {
      const start = (place.y + row) * input.width + place.x;
      for (let to = start; to < start + place.width; to++, from += 4) plane[to] = values[bytes[from]!]!;
    }
  }
  return { shape: [1, planes.length, input.height, input.width], data };
}
