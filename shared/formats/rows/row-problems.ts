import { MAX_LABELS, MAX_MAGNITUDE } from "../reading/limits.ts";
import type { Row } from "../row.ts";
import { grouped } from "../text/wording.ts";

export const pastTheEnd = (frame: string, video: { name: string; frames: number }): string =>
  `${frame} is past the end of ${video.name} (${video.frames} frames). Is this the right video?`;

export const idProblem = (id: number | null): string | null =>
  id === null || (Number.isSafeInteger(id) && id >= 0)
    ? null
    : `${id} is not an ID. Use a whole number from 0 up, or -1 for a box with no track.`;

export const visibilityProblem = (visibility: number | null): string | null =>
  visibility === null || visibility === -1 || (visibility >= 0 && visibility <= 1)
    ? null
    : `the visibility is ${visibility}. Use a share from 0 to 1, or -1 for unknown.`;

export const isClass = (value: unknown): value is number =>
  typeof value === "number" && Number.isInteger(value) && value >= 1 && value <= MAX_LABELS;

/** What is wrong with a row of any format, apart from its frame. */
export function rowProblem({ id, x, y, width, height, score, visibility, motClass }: Row): string | null {
  const reach = Math.abs(x) + Math.abs(y) + Math.abs(width) + Math.abs(height) + Math.abs(score ?? 0);
  if (!(reach <= MAX_MAGNITUDE))
    return "the box has a number that is too large. Correct it, or remove the box.";
  if (width < 0 || height < 0)
    return `the box has a negative size, ${width} by ${height}. Correct or remove it.`;
  if (motClass !== null && !isClass(motClass))
    return `${String(motClass)} is not a MOT class. Use a whole number from 1 to ${grouped(MAX_LABELS)}.`;
  return idProblem(id) ?? visibilityProblem(visibility);
}
