import { connect, type Channel } from "../../shared/rpc.ts";
import { pack, type EngineCalls, type WorkerCalls } from "./protocol.ts";

/** The inference process. Native libraries load on demand, so that linking a file starts at once. */
export function serve(channel: Channel): void {
  const stopper = new AbortController();
  const calls: WorkerCalls = {
    findDevice: async () => (await import("../../models/runtime/device.ts")).findDevice(),
    async track(request) {
      if ("detections" in request)
        return pack(await (await import("./track-file.ts")).trackFile(request, tell));
      return pack(await (await import("./track-video.ts")).trackVideo(request, tell, stopper.signal));
    },
    stop: () => stopper.abort(),
  };
  const engine = connect<EngineCalls>(channel, calls, "Tracking was stopped.");
  // Where nobody listens any more, the run ends.
  const event =
    <T>(call: { asEvent(value: T): Promise<void> }) =>
    (value: T) =>
      void call.asEvent(value).catch(() => stopper.abort());
  const tell: EngineCalls = {
    onProgress: event(engine.onProgress),
    onDevice: event(engine.onDevice),
    onNote: event(engine.onNote),
    onResult: event(engine.onResult),
  };
}
