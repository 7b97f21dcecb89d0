import { UserError } from "../../user-error.ts";

/** MOT17's classes from 1 on. The first name is the one shown; the rest are MOT's, TrackEval's and COCO's. */
const CLASS_NAMES = [
  ["person", "pedestrian", "people"],
  ["person on vehicle"],
  ["car"],
  ["bicycle"],
  ["motorbike", "motorcycle"],
  ["non-motorised vehicle", "non-motorized vehicle", "non_mot_vehicle"],
  ["static person"],
  ["distractor"],
  ["occluder"],
  ["occluder on ground", "occluder on the ground"],
  ["full occluder", "occluder full"],
  ["reflection"],
  ["crowd"],
];

/** The one class that MOT17 and MOT20 score. */
export const PEDESTRIAN = 1;
export const NON_MOTORISED_VEHICLE = 6;

const plain = (name: string) => name.toLowerCase().replace(/[\s_-]+/g, "");

const CLASS_BY_NAME = new Map(
  CLASS_NAMES.flatMap((names, index) => names.map((name) => [plain(name), index + 1] as const)),
);

export const isMotClass = (motClass: number): boolean => CLASS_NAMES[motClass - 1] !== undefined;

/** "class 14" for a number that MOT does not define. */
export const motClassName = (motClass: number): string =>
  CLASS_NAMES[motClass - 1]?.[0] ?? `class ${motClass}`;

export const motClassFor = (labelName: string): number | null => CLASS_BY_NAME.get(plain(labelName)) ?? null;

/** MOT17 neither rewards nor punishes a tracker for following these. */
export const isDistractor = (motClass: number): boolean =>
  motClass === 2 || motClass === 7 || motClass === 8 || motClass === 12;

/** The lines of a `labels.txt`, or null for an empty one. */
export function parseLabels(text: string, fileName: string): string[] | null {
  if (/[\0\uFFFD]/.test(text)) throw new UserError(`${fileName} is not UTF-8 text. Save it as UTF-8.`);
  return text.trim() ? text.split(/\r\n?|\n/).map((name) => name.replace(/\p{Cc}+/gu, " ").trim()) : null;
}

/** Says which of the labels that have boxes TrackEval would not take as they are meant. */
export function trackEvalWarnings(labels: readonly { name: string; motClass: number }[]): string[] {
  const named = (some: typeof labels) =>
    some.map(({ name, motClass }) => `${name} (class ${motClass})`).join(", ");
  const unscored = named(labels.filter(({ motClass }) => motClass !== PEDESTRIAN));
  const unknown = named(labels.filter(({ motClass }) => !isMotClass(motClass)));
  return [
    unscored && `TrackEval scores only class 1, so not ${unscored}.`,
    unknown && `In MOT17 mode TrackEval refuses classes above 13: ${unknown}.`,
  ].filter(Boolean);
}
