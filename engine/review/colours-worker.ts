import type { Anchor } from "../../shared/project/records.ts";
import { connect, type Channel } from "../../shared/rpc.ts";
import { homePath } from "../home.ts";
import { openVideo, type OpenVideo } from "../video/open-video.ts";
import { readColours } from "./read-colours.ts";

export interface ColourCalls {
  /** `places` are in frame order. A process serves one video. */
  read(path: string, places: Anchor[]): Promise<number[][]>;
}

/** The process that reads boxes' colours. It has its own decoder, so the window's pictures never wait for it. */
export function serve(channel: Channel): void {
  let video: Promise<OpenVideo> | undefined;
  const calls: ColourCalls = {
    async read(path, places) {
      video ??= openVideo(path, { indexFolder: homePath("cache", "index") });
      return readColours(await video, places);
    },
  };
  channel.onClose(() => void video?.then(({ close }) => close()).catch(() => undefined));
  connect(channel, calls, "The engine has closed.");
}
