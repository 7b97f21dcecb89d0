import { mkdir, writeFile } from "node:fs/promises";
import { centre, type Size } from "../../shared/box.ts";
import { count } from "../../shared/edits/wording.ts";
import type { LabelledRow } from "../../shared/formats/annotations.ts";
import { imageName } from "../video/extensions.ts";
import type { Clip } from "./clip.ts";
import type { ExportFolder, Group, Tally } from "./export-folder.ts";
import { csvLine } from "./write-lists.ts";

/** The trainers find an image's labels by replacing these anywhere in its path. */
const REPLACED_BY_LOADERS = /images|\.jpg|\.png/g;

/**
 * Writes the layout that FairMOT and CSTrack train on. Their classifier has a class for each identity, so
 * identities are numbered through the whole set from 1, and identities.csv says which track each one is.
 */
export async function writeTrainingSet(folder: ExportFolder, groups: Group[]): Promise<Tally> {
  const identities = [csvLine("identity", "video", "id", "label")];
  let [boxes, ignored] = [0, 0];

  async function writeLabels(clip: Clip, place: string): Promise<void> {
    const own = new Map<number | null, number>();
    const identityOf = ({ id, label }: LabelledRow) => {
      if (!own.has(id))
        own.set(id, identities.push(csvLine(identities.length, folder.names.get(clip)!, id!, label)) - 1);
      return own.get(id)!;
    };
    folder.replaces.push([place, /^\d+\.txt$/]);
    await mkdir(folder.pathOf(place), { recursive: true });
    for (const { frame, rows } of clip.frames("Writing the labels of")) {
      const lines = rows.filter(({ ignore }) => !ignore).map((row) => line(row, identityOf(row), clip.video));
      boxes += lines.length;
      ignored += rows.length - lines.length;
      await writeFile(folder.pathOf(place, imageName(frame, "txt")), lines.join(""));
    }
  }

  folder.nameAll(groups, (name) => name.replace(REPLACED_BY_LOADERS, (text) => text.toUpperCase()));
  for (const { split, clips } of groups) {
    const list: string[] = [];
    for (const clip of clips) {
      const place = `${split ?? "train"}/${folder.names.get(clip)}/img1`;
      const imageOf = (frame: number) => `images/${place}/${imageName(frame, "jpg")}`;
      await folder.writeFrames(clip, imageOf);
      await writeLabels(clip, `labels_with_ids/${place}`);
      for (let frame = 1; frame <= clip.sampling.frames; frame++) list.push(`${imageOf(frame)}\n`);
    }
    await folder.writeText(`dataset.${split ?? "train"}`, list);
  }
  await folder.writeText("identities.csv", identities);
  const note = `The layout has no ignore flag, so ${count(ignored, "ignored box was", "ignored boxes were")} left out.`;
  return { boxes, notes: ignored > 0 ? [note] : [] };
}

/** Class, identity, centre and size, as shares of the picture. */
function line(row: LabelledRow, identity: number, { width, height }: Size): string {
  const { x, y } = centre(row);
  const shares = [x / width, y / height, row.width / width, row.height / height];
  return `0 ${identity} ${shares.map((share) => share.toFixed(6)).join(" ")}\n`;
}
