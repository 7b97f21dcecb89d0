import type { FormatName } from "../catalogue.ts";
import type { MotKind, Survey } from "./mot-kinds.ts";

/** Where a MOT file's counts begin, which differs by the tool that wrote it. */
export interface Flavour {
  format: FormatName;
  firstFrame: 0 | 1;
  firstClass: 0 | 1;
  pixelOrigin: 0 | 1;
}

/** What is known of a file apart from its rows. */
export interface Surroundings {
  /** The format that the user named. */
  told?: FormatName;
  /** Whether it lies in `gt/` with a `labels.txt`, as CVAT lays it out. */
  labelledGtFolder: boolean;
  hasSeqinfo: boolean;
}

export const motFlavour = (kind: MotKind): Flavour => ({
  format: kind === "ground-truth" ? "mot" : "mot-results",
  firstFrame: 1,
  firstClass: 1,
  pixelOrigin: 1,
});

/** DarkLabel's rows end in -1 four times, as some trackers' do, so only a frame 0 tells them apart. */
export const isDarkLabel = (survey: Survey, { told }: Surroundings): boolean =>
  told ? told === "darklabel" : survey.anyFrameZero && survey.seventhUnset && survey.eighthUnset;

export function tellFlavour(
  survey: Survey,
  { kind, classes }: { kind: MotKind; classes: boolean },
  surroundings: Surroundings,
  notes: string[],
): Flavour {
  const { told, labelledGtFolder, hasSeqinfo } = surroundings;
  if (isDarkLabel(survey, surroundings)) {
    notes.push("Read as DarkLabel's, whose frames and pixels count from 0.");
    return { format: "darklabel", firstFrame: 0, firstClass: 1, pixelOrigin: 0 };
  }
  const flavour = motFlavour(kind);
  if (survey.anyFrameZero) {
    flavour.firstFrame = 0;
    notes.push("The file has a frame 0, so its frames were taken to count from 0.");
  }
  if (classes && survey.anyEighthZero) {
    flavour.firstClass = 0;
    notes.push("The file has a class 0, so its classes were taken to count from 0.");
  }
  // CVAT writes no seqinfo.ini, and no other tool writes ground truth with no ID.
  if (told ? told === "cvat-mot" : classes && labelledGtFolder && (!hasSeqinfo || survey.anyLoose)) {
    notes.push("Read as CVAT's MOT, whose pixels count from 0.");
    return { ...flavour, format: "cvat-mot", pixelOrigin: 0 };
  }
  if (!told && classes && survey.wholePixels && (survey.anyFrameZero || survey.anyEighthZero)) {
    notes.push("Its pixels were taken to count from 0 too, as X-AnyLabeling's do.");
    return { ...flavour, pixelOrigin: 0 };
  }
  if (!told && survey.seventhUnset && survey.eighthUnset && survey.wholePixels)
    notes.push("If DarkLabel wrote it, choose the format darklabel, whose frames count from 0.");
  return flavour;
}
