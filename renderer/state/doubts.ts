import type { Queue } from "../../shared/calls/review.ts";
import type { Track } from "../../shared/project/records.ts";
import { countBoxes } from "../../shared/quality/tally.ts";
import { isFresh, type Doubt } from "../../shared/review/doubt.ts";
import { describeError } from "../../shared/user-error.ts";
import { engine } from "../engine.ts";
import { savedRecords } from "./project.ts";
import type { Scene } from "./scene.ts";
import { getState, setState, watch, type State } from "./store.ts";

/** Outside the Review tab, a run of edits is left to end first. */
const IDLE_MILLISECONDS = 800;

/** Reviewing more than this would slow other work down, so it waits until the Review tab is open. */
const MOST_UNASKED = { boxes: 50_000, frames: 5000 };

const isLight = ({ video, tracks }: Scene) =>
  video.frames <= MOST_UNASKED.frames && countBoxes(tracks) <= MOST_UNASKED.boxes;

const isWanted = ({ scene, job, tab }: State) =>
  scene !== null && !job && (tab === "Review" || isLight(scene));

export type HeldQueue = Queue & { failure?: string };

/** The linker's own card is about many places, and so marks none. */
export const doubtsOn = ({ key }: Track, queue: HeldQueue | null): Doubt[] =>
  queue?.doubts.filter(({ kind, tracks }) => kind !== "relink" && tracks.includes(key)) ?? [];

const freshPart = (queue: HeldQueue): HeldQueue => {
  const doubts = queue.doubts.filter((doubt) => isFresh(doubt, savedRecords()));
  const gone = queue.doubts.length - doubts.length;
  return gone === 0 ? queue : { ...queue, doubts, total: queue.total - gone };
};

/** Keeps the open video's queue. A doubt whose tracks change goes at once, and the engine's new queue follows. */
export function keepDoubtsCurrent(): void {
  let timer: number | undefined;
  let [isAsking, isPaused] = [false, false];
  function askSoon() {
    clearTimeout(timer);
    timer = window.setTimeout(() => void ask(), getState().tab === "Review" ? 0 : IDLE_MILLISECONDS);
  }

  async function ask() {
    const { scene } = getState();
    if (!scene || isAsking || !isWanted(getState())) return;
    [isAsking, isPaused] = [true, false];
    const queue = await engine
      .doubts({ video: scene.video.key })
      .catch((error: unknown) => ({ doubts: [], total: 0, looked: 1, failure: describeError(error) }));
    isAsking = false;
    // It may have been cut short, or hold a doubt that has been answered meanwhile.
    if (isPaused || getState().scene !== scene) return askSoon();
    setState({ queue });
    if (queue.looked < 1) askSoon();
  }

  watch(["scene"], ({ scene, queue }, previous) => {
    const isSameVideo = scene?.video.key === previous.scene?.video.key;
    const kept = queue && isSameVideo ? freshPart(queue) : null;
    if (kept !== queue) setState({ queue: kept });
    askSoon();
  });
  watch(["job", "tab"], (state, previous) => {
    if (isWanted(state)) {
      if (previous.job || state.tab === "Review") askSoon();
    } else if (isWanted(previous)) {
      isPaused = true;
      engine.pauseReview().catch(() => undefined);
    }
  });
}
