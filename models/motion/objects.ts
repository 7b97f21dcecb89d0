import { centre, type Box } from "../../shared/box.ts";
import { blobOf, type Blob } from "./blob.ts";
import { splitBlob } from "./split-blob.ts";
import type { UsualObject } from "./usual-object.ts";

/** Sizes in usual objects: a speck is ignored, a piece joins a neighbour, and a crowd is split where it can be. */
const SPECK = 0.06;
const PIECE = 0.5;
const CROWD = 1.75;
/** How far a piece may lie from its object, in object sizes. Further takes in more noise. */
const PIECE_REACH = 0.2;
/** The score halves at this share of the usual size, and at this share of the usual contrast. */
const SMALL = 0.33;
const FAINT = 0.4;
/** The most that an unsplit crowd scores, and a part of a split one. The linker leans on motion there. */
const CROWD_TRUST = 0.5;
const PART_TRUST = 0.7;

/** A frame with more blobs than this is snow or a moved camera, and only its largest are looked at. */
const MOST_BLOBS = 2000;

/** How many usual objects a blob's pixels would make. */
const bulk = (blob: Blob, usual: UsualObject): number => blob.pixels.length / usual.pixelsAt(centre(blob).y);

const gapBetween = (a: Box, b: Box): number =>
  Math.max(a.x - b.x - b.width, b.x - a.x - a.width, a.y - b.y - b.height, b.y - a.y - a.height);

/** Gives each small piece to the nearest larger blob, as when a coat has the colour of the road. */
export function joinPieces(blobs: Blob[], usual: UsualObject, width: number): Blob[] {
  const groups: Blob[][] = [];
  for (const blob of blobs.toSorted((a, b) => b.pixels.length - a.pixels.length).slice(0, MOST_BLOBS)) {
    const share = bulk(blob, usual);
    if (share < SPECK) continue;
    let host: Blob[] | undefined;
    let nearest = PIECE_REACH * Math.sqrt(usual.pixelsAt(centre(blob).y));
    if (share < PIECE)
      for (const group of groups) {
        const gap = gapBetween(blob, group[0]!);
        if (gap < nearest) [host, nearest] = [group, gap];
      }
    if (host) host.push(blob);
    else groups.push([blob]);
  }
  return groups.map(([main, ...pieces]) =>
    pieces.length
      ? blobOf(main!.pixels.concat(...pieces.map(({ pixels }) => pixels)), main!.contrast, width)
      : main!,
  );
}

/** The objects in a blob, each scored by how like the usual one it is. */
export function objectsIn(
  blob: Blob,
  usual: UsualObject,
  width: number,
  trust = 0.95,
): (Blob & { score: number })[] {
  const objects = bulk(blob, usual);
  const parts = objects > CROWD && objects < 6 ? splitBlob(blob, width) : null;
  if (parts) return parts.flatMap((part) => objectsIn(part, usual, width, PART_TRUST));
  const bigEnough = 1 / (1 + (SMALL / objects) ** 3);
  const single = CROWD_TRUST + (1 - CROWD_TRUST) / (1 + (objects / CROWD) ** 8);
  const plainEnough = 1 / (1 + ((FAINT * usual.contrast) / blob.contrast) ** 4);
  return [{ ...blob, score: trust * bigEnough * plainEnough * single }];
}
