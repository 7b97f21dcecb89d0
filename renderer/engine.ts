import type { EngineCalls, EngineEvent, PictureCalls, WindowCalls } from "../shared/contract.ts";
import { connect } from "../shared/rpc.ts";
import { openChannels } from "./connection.ts";

const LOST = "The connection to Trackbench was lost. Every edit that was shown as saved is safe.";

export let engine: EngineCalls;
export let pictures: PictureCalls;

export async function connectEngine(notify: (event: EngineEvent) => void, onLost: (message: string) => void) {
  const channels = await openChannels();
  engine = connect<EngineCalls>(channels.calls, { notify } satisfies WindowCalls, LOST);
  pictures = connect<PictureCalls>(channels.pictures, {}, LOST);
  channels.calls.onClose(() => onLost(LOST));
}
