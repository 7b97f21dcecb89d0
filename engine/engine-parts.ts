import type { EngineEvent } from "../shared/contract.ts";
import type { Host } from "./workers/host.ts";
import type { Jobs } from "./jobs.ts";
import type { OpenProject } from "./project/open-project.ts";
import type { Reach } from "./access/reach.ts";
import type { Decoder } from "./video/decoder.ts";

/** What the groups of calls share. */
export interface EngineParts {
  host: Host;
  decoder: Decoder;
  jobs: Jobs;
  reach: Reach;
  current: OpenProject | null;
  /** The open project, or an error for the user. */
  project: () => OpenProject;
  /** Whether a window is connected, so that results are worth showing as they come. */
  isWatched: () => boolean;
  emit: (event: EngineEvent) => void;
  /** Runs when the engine closes. */
  onClose: (close: () => Promise<void>) => void;
}
