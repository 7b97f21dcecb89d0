import { UserError } from "../../user-error.ts";
import { oneLine } from "../table/cells.ts";
import type { Facts } from "../format.ts";
import { quote } from "../text/wording.ts";

/** What a MOT sequence's `seqinfo.ini` says. A key that the file lacks, or leaves empty, is absent. */
export interface Seqinfo {
  name?: string;
  imDir?: string;
  frameRate?: number;
  seqLength?: number;
  imWidth?: number;
  imHeight?: number;
  imExt?: string;
}

const KEYS = ["name", "imDir", "frameRate", "seqLength", "imWidth", "imHeight", "imExt"] as const;

/** Reads the dialect of Python's configparser, in which `#` and `;` inside a name are text and `%%` is `%`. */
export function parseSeqinfo(text: string, fileName: string): Seqinfo {
  const info: Seqinfo = {};
  let inSequence = true;
  for (const [index, untrimmed] of text.split(/\r\n?|\n/).entries()) {
    const line = untrimmed.trim();
    if (line.startsWith("[")) inSequence = /^\[\s*(sequence|default)\s*\]/i.test(line);
    const [, written = "", rest = ""] = /^(\w+)\s*[=:](.*)$/s.exec(line) ?? [];
    const key = KEYS.find((known) => known.toLowerCase() === written.toLowerCase());
    const value = rest.trim();
    if (!inSequence || !key || !value) continue;

    const where = `${fileName}, line ${index + 1}`;
    const entry =
      key === "name" || key === "imDir" || key === "imExt"
        ? readText(key, value)
        : readNumber(key, value, where);
    if (key in info && info[key] !== entry) {
      throw new UserError(
        `${where}: ${key} is given twice, as ${info[key]} and ${entry}. Remove one of them.`,
      );
    }
    Object.assign(info, { [key]: entry });
  }
  if (Object.keys(info).length === 0) {
    throw new UserError(
      `${fileName} has no [Sequence] section with keys such as frameRate and seqLength. Check that it is a MOT seqinfo.ini, saved as UTF-8.`,
    );
  }
  return info;
}

const COMMENT = /\s[;#]/;
/** A name such as "Lobby #2" has no comment, so one must stand well apart. */
const COMMENT_AFTER_NAME = /(?:\s\s|\t)[;#]/;

const withoutComment = (value: string, comment: RegExp) => value.split(comment)[0]!.trim();
const unquoted = (value: string) => value.replace(/^(["'])(.*)\1$/, "$2");

const readText = (key: string, value: string) =>
  unquoted(withoutComment(value, key === "name" ? COMMENT_AFTER_NAME : COMMENT)).replaceAll("%%", "%");

function readNumber(key: string, value: string, where: string): number {
  const digits = unquoted(withoutComment(value, COMMENT));
  if (key === "frameRate") {
    const [, count, seconds = 1] = /^(\d+(?:\.\d*)?)(?:\/(\d+))?$/.exec(digits.replace(",", ".")) ?? [];
    const rate = Number(count) / Number(seconds);
    if (rate > 0 && rate < Infinity) return rate;
    throw new UserError(
      `${where}: frameRate is ${quote(value)}. Write a number above 0, such as 25 or 29.97.`,
    );
  }
  // Three zeros after the point may be a thousands separator.
  const whole = /^\d{1,15}(\.0{1,2})?$/.test(digits) ? Number(digits) : 0;
  if (whole > 0) return whole;
  throw new UserError(`${where}: ${key} is ${quote(value)}. Write a whole number above 0, in digits only.`);
}

export function formatSeqinfo(video: {
  name: string;
  fps: number;
  frames: number;
  width: number;
  height: number;
}): string {
  const name = oneLine(video.name);
  const info: Required<Seqinfo> = {
    name: name.replaceAll("%", "%%"),
    imDir: "img1",
    // CVAT takes only a whole number.
    frameRate: Math.max(1, Math.round(video.fps) || 1),
    seqLength: video.frames,
    imWidth: video.width,
    imHeight: video.height,
    imExt: ".jpg",
  };
  return `[Sequence]\n${KEYS.map((key) => `${key}=${info[key]}\n`).join("")}`;
}

/** `name` is for a file that gives none. */
export const factsOfSeqinfo = (info: Seqinfo, name: string): Facts => ({
  name: info.name ?? name,
  frames: info.seqLength,
  width: info.imWidth,
  height: info.imHeight,
  fps: info.frameRate,
});
