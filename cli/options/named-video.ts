import { basename, dirname, resolve } from "node:path";
import { readSeqinfo } from "../../engine/annotation-files/read-seqinfo.ts";
import type { Facts } from "../../shared/formats/format.ts";
import { factsOfSeqinfo } from "../../shared/formats/mot/seqinfo.ts";
import { note } from "../terminal/print.ts";

/** What `--video` or `--seqinfo` says of the video that annotations belong to. */
export async function namedVideo({
  video,
  seqinfo,
}: {
  video?: string;
  seqinfo?: string;
}): Promise<Facts | undefined> {
  if (seqinfo !== undefined) return factsOfSeqinfo(readSeqinfo(seqinfo), basename(dirname(resolve(seqinfo))));
  if (video === undefined) return undefined;
  const opened = await (await import("../../engine/video/open-video.ts")).openVideo(video);
  try {
    await opened.indexed;
    note(opened.warning);
    return { name: opened.name, ...opened.info };
  } finally {
    await opened.close();
  }
}
