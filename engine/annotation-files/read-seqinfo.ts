import { parseSeqinfo, type Seqinfo } from "../../shared/formats/mot/seqinfo.ts";
import { findFile, readSmallText } from "./side-files.ts";

export const readSeqinfo = (path: string): Seqinfo => parseSeqinfo(readSmallText(path), path);

/** The `seqinfo.ini` beside an annotation file or one folder up, as for `gt/gt.txt`. */
export const findSeqinfo = (annotationFile: string): string | null =>
  findFile(annotationFile, "seqinfo.ini") ?? findFile(annotationFile, "../seqinfo.ini");
