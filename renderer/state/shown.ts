import { chunksAt } from "../../shared/project/box-at.ts";
import { loadChunks } from "./chunks.ts";
import { frameContent, type FrameContent } from "./frame-content.ts";
import { showError } from "./notices.ts";
import { feedPictures, type FramePicture } from "./picture-feed.ts";
import { getState, setState, watch } from "./store.ts";

/** A picture with its own boxes. The two are only ever replaced together. */
export type Shown = FramePicture & FrameContent;

/** Boxes are fetched this many frames ahead, so that playing never waits for a chunk. */
const LOOK_AHEAD_FRAMES = 16;

let latest: FramePicture | null = null;

let shownInputs: unknown[] = [];

const areSame = (inputs: unknown[], others: unknown[]) =>
  inputs.every((input, index) => input === others[index]);

/** Resolves when the stage shows the newest picture with the newest boxes. */
export async function present(): Promise<void> {
  for (let tried: unknown[] = []; ;) {
    const state = getState();
    const { scene } = state;
    if (!scene || latest?.video !== scene.video.key) return;
    const inputs = [scene, latest, state.selection, state.hidden, state.settings];
    if (areSame(inputs, shownInputs)) return;
    const content = frameContent(state, scene, latest.frame);
    if (!("missing" in content)) {
      const ahead =
        latest.frame + Math.sign(latest.frame - (state.shown?.frame ?? latest.frame)) * LOOK_AHEAD_FRAMES;
      shownInputs = inputs;
      setState({ shown: { ...latest, ...content } });
      return void loadChunks(scene.tracksNear(ahead).flatMap((track) => chunksAt(track, ahead))).catch(
        () => undefined,
      );
    }
    // Asking again only helps if something has changed. If not, a job is about to replace these tracks.
    if (areSame(inputs, tried)) return;
    tried = inputs;
    await loadChunks(content.missing);
  }
}

export function keepStageCurrent(): void {
  const update = () => void present().catch(showError);
  watch(["project"], () => (latest = null));
  feedPictures((picture) => {
    latest = picture;
    update();
  });
  watch(["scene", "selection", "hidden", "settings"], update);
}
