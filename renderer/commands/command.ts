import type { Track } from "../../shared/project/records.ts";
import { UserError } from "../../shared/user-error.ts";
import { showError } from "../state/notices.ts";
import { tracksOf, type Scene } from "../state/scene.ts";
import { getState, setState, type State } from "../state/store.ts";

export interface Context extends State {
  tracks: Track[];
}
interface InVideo extends Context {
  scene: Scene;
}
interface OnTrack extends InVideo {
  track: Track;
}

/** What a command gets, by what it needs before it can run. */
interface Contexts {
  nothing: Context;
  project: Context;
  video: InVideo;
  tracks: InVideo;
  track: OnTrack;
}

interface Definition<Needs extends keyof Contexts> {
  /** Stands in the user's saved keys, so it never changes. */
  id: string;
  title: string;
  keys?: string[];
  needs: Needs;
  when?: (context: Contexts[Needs]) => boolean;
  /** For a command that is a switch. */
  isOn?: (context: Context) => boolean;
  /** Whether a held key runs it again. Never for one that changes data. */
  repeats?: boolean;
  /** It changes data, so it waits for earlier edits and sees their result. */
  edits?: boolean;
  run: (context: Contexts[Needs]) => unknown;
}

export type Command = Definition<keyof Contexts>;

export const defineCommand = <Needs extends keyof Contexts>(definition: Definition<Needs>): Command =>
  definition as unknown as Command;

/** Every button asks on every change of state. */
const contexts = new WeakMap<State, Context>();

export function contextOf(state: State): Context {
  if (!contexts.has(state)) {
    const tracks = tracksOf(state.scene, state.selection);
    contexts.set(state, { ...state, tracks, track: tracks[0] } as Context);
  }
  return contexts.get(state)!;
}

export function isEnabled(command: Command, context: Context): boolean {
  const { project, scene, tracks } = context;
  const met = {
    nothing: true,
    project: project !== null,
    video: scene !== null,
    tracks: tracks.length > 0,
    track: tracks.length === 1,
  };
  return met[command.needs] && (command.when?.(context) ?? true);
}

/** What the user can do to make a command possible, where that is not plain to see. */
function remedyFor(command: Command, context: Context): string | undefined {
  const { job, scene, tracks } = context;
  if (job && isEnabled(command, { ...context, job: null }))
    return `${job.title} is still running. Wait for it, or stop it.`;
  if (!scene || !command.needs.startsWith("track")) return undefined;
  if (tracks.length === 0) return "Select a track first.";
  return command.needs === "track" && tracks.length > 1 ? "Select just one track for this." : undefined;
}

let lastEdit: Promise<unknown> = Promise.resolve();

export function runCommand(command: Command): void {
  // While playing, the frame meant is the one that the user saw.
  if (command.edits && getState().playing)
    setState(({ shown, frame }) => ({ playing: false, frame: shown?.frame ?? frame }));
  const { frame } = getState();
  const run = async () => {
    const context = contextOf({ ...getState(), frame });
    if (isEnabled(command, context)) return command.run(context);
    const remedy = remedyFor(command, context);
    if (remedy) throw new UserError(remedy);
  };
  if (command.edits) lastEdit = lastEdit.then(run).catch(showError);
  else run().catch(showError);
}
