import { LRUCache } from "lru-cache";
import { clip, type Box, type Size } from "../../../shared/box.ts";
import type { Picture } from "../../../shared/video.ts";
import { Converter } from "../ffmpeg/converter.ts";
import type { Decoded } from "../ffmpeg/decoded.ts";
import type { Place } from "../decoder-calls.ts";
import type { Footage } from "../footage.ts";
import { inTurn } from "../in-turn.ts";

/** An edit asks for most of a strip's crops again, and each costs a seek. */
const CACHE_BYTES = 16 * 2 ** 20;

/** Cuts boxes out of frames, on one core and with a decoder of its own. */
export class Cropper {
  private readonly cache = new LRUCache<string, Picture>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ data }) => Math.max(1, data.length),
  });
  private readonly inTurn = inTurn();

  /** A picture of `size` for each place, in the order given, or null where `overtaken` said so. */
  crops(footage: Footage, places: Place[], size: Size, overtaken: () => boolean): Promise<Picture[] | null> {
    return this.inTurn(async () => {
      const cursor = footage.openCursor(1);
      const converter = new Converter();
      const pictures: Picture[] = [];
      try {
        for (const [at, place] of [...places.entries()].sort(([, a], [, b]) => a.frame - b.frame)) {
          const { frame, x, y, width, height } = place;
          const key = [footage.fingerprint, frame, x, y, width, height, size.width, size.height].join();
          let picture = this.cache.get(key);
          if (!picture) {
            const decoded = overtaken() ? null : await cursor.decode(frame, overtaken);
            if (!decoded) return null;
            picture = await letterbox(converter, decoded, footage.info, place, size).finally(() =>
              decoded.pixels.free(),
            );
            this.cache.set(key, picture);
          }
          pictures[at] = picture;
        }
        return overtaken() ? null : pictures;
      } finally {
        cursor.close();
        await converter.close();
      }
    });
  }
}

/** The box, centred and as large as fits. The margins, and what lies outside the picture, are transparent. */
async function letterbox(
  converter: Converter,
  decoded: Decoded,
  whole: Size,
  box: Box,
  size: Size,
): Promise<Picture> {
  const [width, height] = [Math.ceil(size.width), Math.ceil(size.height)];
  const picture = { width, height, data: new Uint8Array(4 * width * height) };
  const seen = clip(box, whole);
  if (!seen) return picture;

  const scale = Math.min(width / box.width, height / box.height);
  const across = (x: number) => Math.round(width / 2 + (x - box.x - box.width / 2) * scale);
  const down = (y: number) => Math.round(height / 2 + (y - box.y - box.height / 2) * scale);
  const [left, top] = [across(seen.x), down(seen.y)];
  const part = { width: across(seen.x + seen.width) - left, height: down(seen.y + seen.height) - top };
  if (part.width < 1 || part.height < 1) return picture;

  const { data } = await converter.crop(decoded, whole, seen, part);
  const rowBytes = 4 * part.width;
  for (let row = 0; row < part.height; row++)
    picture.data.set(data.subarray(row * rowBytes, (row + 1) * rowBytes), 4 * ((top + row) * width + left));
  return picture;
}
