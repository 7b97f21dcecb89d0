import type { Device } from "../../shared/model-info.ts";
import type { Looker } from "./look-at-frames.ts";
import type { ModelRequest } from "./protocol.ts";

/** Times the looks that are really made, and so not those that come from the cache. */
export function paceMeter(inner: Looker) {
  let start: number | undefined;
  let [end, frames] = [0, 0];
  const looker: Looker = async (frame, previous) => {
    start ??= performance.now();
    const look = await inner(frame, previous);
    frames += previous ? frame - previous.frame : 1;
    end = performance.now();
    return look;
  };
  async function remember({ model, info, preset }: ModelRequest, device: Device): Promise<void> {
    const { rememberTime, weighed } = await import("./expected-time.ts");
    await rememberTime(
      { model: weighed(model), video: info, frames, preset, device },
      (end - (start ?? end)) / 1000,
    );
  }
  return { looker, remember };
}
