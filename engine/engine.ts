import {
  callSchemas,
  pictureSchemas,
  type Argument,
  type EngineCalls,
  type EngineEvent,
  type Handlers,
  type PictureCalls,
  type WindowCalls,
} from "../shared/contract.ts";
import { PROJECT_EXTENSION } from "../shared/project/records.ts";
import { connect, type Channel } from "../shared/rpc.ts";
import { UserError } from "../shared/user-error.ts";
import { exchangeHandlers } from "./calls/exchange.ts";
import { followingHandlers } from "./calls/following.ts";
import { learningHandlers } from "./calls/learning.ts";
import { modelHandlers } from "./calls/models.ts";
import { projectHandlers } from "./calls/project.ts";
import { qualityHandlers } from "./calls/quality.ts";
import { reviewHandlers } from "./calls/review.ts";
import { trackingHandlers } from "./calls/tracking.ts";
import { checkedCalls } from "./access/checked-calls.ts";
import type { EngineParts } from "./engine-parts.ts";
import { homePath } from "./home.ts";
import type { Host } from "./workers/host.ts";
import { Jobs } from "./jobs.ts";
import { isProject } from "./project/project-place.ts";
import { Reach } from "./access/reach.ts";
import { createDecoder } from "./video/decoder.ts";

export interface Engine {
  calls: EngineCalls;
  subscribe(listener: (event: EngineEvent) => void): () => void;
  /** Serves a window until its channel closes. */
  connect(calls: Channel): void;
  connectPictures(pictures: Channel): void;
  close(): Promise<void>;
}

const WINDOW_CLOSED = "The window was closed.";

/** `calls` are the host's own, and may name any file. A connected window is kept within `reach`. */
export function createEngine(host: Host, reach = new Reach()): Engine {
  const listeners = new Set<(event: EngineEvent) => void>();
  const emit = (event: EngineEvent) => listeners.forEach((listener) => listener(event));
  const decoder = createDecoder(host);
  const closers: (() => Promise<void>)[] = [];
  let windows = 0;

  function project() {
    if (!parts.current) throw new UserError("No project is open.");
    return parts.current;
  }

  const parts: EngineParts = {
    host,
    decoder,
    jobs: new Jobs((job) => emit({ type: "job", job })),
    reach,
    current: null,
    project,
    isWatched: () => windows > 0,
    emit,
    onClose: (close) => closers.push(close),
  };
  // The project comes first, so that a running job is saved before the workers close.
  const handlers: Handlers<typeof callSchemas> = {
    ...projectHandlers(parts),
    ...exchangeHandlers(parts),
    ...followingHandlers(parts),
    ...learningHandlers(parts),
    ...modelHandlers(parts),
    ...qualityHandlers(parts),
    ...reviewHandlers(parts),
    ...trackingHandlers(parts),
  };

  const calls = checkedCalls<EngineCalls>(callSchemas, handlers);
  async function openWithinReach(request: Argument<"open">) {
    // A folder's project lies beside it, and not in it.
    if (!isProject(request.path)) await reach.require(request.path + PROJECT_EXTENSION);
    await handlers.open(request);
  }
  const windowCalls = checkedCalls<EngineCalls>(callSchemas, { ...handlers, open: openWithinReach }, reach);
  const pictures = checkedCalls<PictureCalls>(pictureSchemas, {
    picture: async ({ video, frame, fit }) =>
      decoder.picture(await project().files.locate(video), frame, fit),
    crops: async ({ video, places, size }) =>
      decoder.crops(await project().files.locate(video), places, size),
  } satisfies PictureCalls);

  function subscribe(listener: (event: EngineEvent) => void) {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }

  return {
    calls,
    subscribe,
    connect(channel) {
      // The engine puts projects here itself.
      for (const folder of ["sample", "projects"]) reach.add(homePath(folder));
      const window = connect<WindowCalls>(channel, windowCalls, WINDOW_CLOSED);
      const unsubscribe = subscribe((event) => void window.notify.asEvent(event).catch(() => undefined));
      windows++;
      channel.onClose(() => {
        windows--;
        unsubscribe();
      });
    },
    connectPictures: (channel) => void connect(channel, pictures, WINDOW_CLOSED),
    async close() {
      for (const close of closers) await close();
      await decoder.close();
    },
  };
}
