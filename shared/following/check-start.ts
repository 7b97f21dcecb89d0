import { clip, type Size } from "../box.ts";
import type { Anchor } from "../project/records.ts";
import { UserError } from "../user-error.ts";

/** Refuses a box that shows nothing to follow. */
export function checkStart(start: Anchor, video: Size & { frames: number }): void {
  const { frame, x, y, width, height } = start;
  const box = `The box ${[x, y, width, height].join(",")}`;
  if (frame > video.frames)
    throw new UserError(`Frame ${frame} is past the end of the video (${video.frames} frames).`);
  if (!(width > 0 && height > 0))
    throw new UserError(`${box} has no size. Give its left, top, width and height, the last two above zero.`);
  const seen = clip(start, video);
  if (!seen)
    throw new UserError(
      `${box} is outside the picture, which is ${video.width} × ${video.height} pixels. Put it on the object.`,
    );
  if (seen.width < 1 || seen.height < 1)
    throw new UserError(
      `${box} covers less than a pixel of the picture. Give it in pixels, around the object.`,
    );
}
