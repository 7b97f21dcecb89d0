import { Option, type Command } from "commander";
import { resolve } from "node:path";
import { count } from "../../shared/edits/wording.ts";
import {
  EXPORT_FORMAT_NAMES,
  SPLITS,
  type ExportFormat,
  type Split,
} from "../../shared/exchange/export-formats.ts";
import { sameName } from "../../shared/project/labels.ts";
import { RecordSet } from "../../shared/project/record-set.ts";
import type { Key } from "../../shared/project/records.ts";
import type { Range } from "../../shared/range.ts";
import { UserError } from "../../shared/user-error.ts";
import { checkOutputFile } from "../options/check-output.ts";
import { parseRange } from "../options/parse-frames.ts";
import { parseNumber } from "../options/parse-number.ts";
import { noteReport } from "../terminal/print.ts";
import { withEngine } from "../with-engine.ts";

interface Options extends Partial<Record<Split, string>> {
  format: ExportFormat;
  out: string;
  images?: boolean;
  videos?: string;
  labels?: string;
  frames?: Range;
  every?: number;
  seqmap?: boolean;
  requireChecked?: boolean;
  force: boolean;
}

/** The records that a list with commas names. A name may have commas of its own. */
function keysOf(records: RecordSet, kind: "video" | "label", list: string | undefined): Key[] | undefined {
  if (list === undefined) return undefined;
  const all = records.all(kind);
  const keys: Key[] = [];
  for (let words = list.split(","); words.length > 0;) {
    const names = words.map((_, end) => words.slice(0, end + 1).join(","));
    const named = names.map((wanted) => all.find(({ name }) => sameName(name, wanted.trim())));
    const end = named.findLastIndex(Boolean);
    if (end < 0)
      throw new UserError(
        `The project has no ${kind} "${words[0]}". It has: ${all.map(({ name }) => name).join(", ")}.`,
      );
    keys.push(named[end]!.key);
    words = words.slice(end + 1);
  }
  return keys;
}

async function exportProject(project: string, options: Options): Promise<void> {
  const { format, out, images, every, seqmap, requireChecked, force } = options;
  checkOutputFile(out, force, [project]);
  await withEngine(
    async (engine) => {
      await engine.openProject({ path: resolve(project), create: false });
      const records = new RecordSet();
      records.apply((await engine.currentProject())!.records);
      const named = SPLITS.filter((split) => options[split] !== undefined);
      const splits = Object.fromEntries(
        named.map((split) => [split, keysOf(records, "video", options[split])!]),
      );
      const inSplits = Object.values(splits).flat();
      const listed =
        keysOf(records, "video", options.videos) ?? (options.train === undefined ? undefined : []);
      const videos = listed && [...listed, ...inSplits];
      const choice = {
        format,
        videos,
        labels: keysOf(records, "label", options.labels),
        range: options.frames,
        every,
      };

      const { tracks, unchecked, doubts } = await engine.checkExport({
        ...choice,
        withDoubts: requireChecked,
      });
      const open = `Not checked: ${unchecked.toLocaleString("en")} of ${count(tracks, "track")}.`;
      if (requireChecked && (unchecked > 0 || doubts !== 0))
        throw new UserError(`${open} Strong doubts: ${doubts}. Nothing was exported.`);
      const { title, notes } = await engine.exportFiles({
        ...choice,
        out: resolve(out),
        images,
        splits: named.length > 0 ? splits : undefined,
        seqmap,
        force,
      });
      noteReport({ title, notes: unchecked > 0 ? [open, ...notes] : notes });
    },
    images ? ["decoder"] : [],
  );
}

export function addExport(program: Command): void {
  program
    .command("export")
    .description("write a project's annotations, or a dataset with images")
    .argument("<project>", "the project")
    .addOption(
      new Option("--format <name>", "what to write").choices(EXPORT_FORMAT_NAMES).makeOptionMandatory(),
    )
    .requiredOption(
      "--out <path>",
      "a folder or .zip, or for just the boxes a name that ends as the format's files do",
    )
    .option("--images", "also write every frame, where the format expects it")
    .option("--videos <names>", "only these, with commas between")
    .option("--labels <names>", "only these, with commas between")
    .option("--frames <range>", "only these, such as 101-400, numbered from 1 again", parseRange)
    .option(
      "--every <n>",
      "only every Nth frame, numbered from 1 again",
      parseNumber({ whole: true, least: 1 }),
    )
    .option("--train <names>", "the videos of the training split (default: those in no other)")
    .option("--val <names>", "the videos of the validation split")
    .option("--test <names>", "the videos of the test split")
    .option("--seqmap", "list the videos for TrackEval, as splits always do")
    .option("--require-checked", "look for doubts first, and fail if one is open or a track is unchecked")
    .option("--force", "replace existing files", false)
    .action(exportProject);
}
