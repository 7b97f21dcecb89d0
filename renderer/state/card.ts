import { mix } from "../../shared/box.ts";
import { intersect, lengthOf, subtract, union, type Range } from "../../shared/range.ts";
import { answerEdit, isFresh, type CropRow, type Doubt, type Fix } from "../../shared/review/doubt.ts";
import { apply } from "./editing.ts";
import { startFollowing } from "./following.ts";
import { savedRecords } from "./project.ts";
import { tracksOf } from "./scene.ts";
import { pointOut, visit, type Spotlight } from "./spotlight.ts";
import { getState, setState, watch, type State } from "./store.ts";

/** The doubt that the keys answer, and the fix that Enter would accept. */
export interface Card {
  doubt: Doubt;
  fix: Fix;
}

const DOUBTS_PAGE = { tab: "Review", reviewPage: "doubts" } as const;

/** In the order of skipping. They come round again after all the others. */
let skipped: string[] = [];
/** One of these that is in a new queue was undone, and is shown again. */
const answered = new Set<string>();
let isAnswering = false;
/** Whether the next card should come by itself. Not once the user has started to mend things by hand. */
let isLeading = false;

/** The first fix is shown by the tracks as they are, and any other by what it would make of them. */
export const rowsOf = (doubt: Doubt, fix: Fix): CropRow[] =>
  fix === doubt.fixes[0] ? doubt.rows : (fix.rows ?? doubt.rows);

/** Where the object would be while neither side of a row has a box, so that the eye can stay on it. */
function bridge({ track, afterTrack, before, after }: CropRow, loop: Range): Spotlight["outlines"] {
  const [from, to] = [before.at(-1), after[0]];
  if (!from || !to) return [];
  const covered = tracksOf(getState().scene, [track, afterTrack]).flatMap(({ spans }) => spans);
  const between = intersect([{ first: from.frame, last: to.frame }], [loop]);
  return subtract(between, union(covered))
    .flatMap((gap) => Array.from({ length: lengthOf(gap) }, (_, step) => gap.first + step))
    .map((frame) => ({ ...mix(from, to, (frame - from.frame) / (to.frame - from.frame)), frame, text: "?" }));
}

export function showCard(doubt: Doubt, fix = doubt.fixes[0]!): void {
  setState({ ...DOUBTS_PAGE, card: { doubt, fix } });
  isLeading = true;
  const rows = doubt.kind === "relink" ? [] : rowsOf(doubt, fix);
  const places = rows.flatMap(({ before, after }) => [...before.slice(-1), ...after.slice(0, 1)]);
  const tracks = fix.tracks.length > 0 ? fix.tracks : doubt.tracks;
  pointOut(
    doubt.loop.first,
    tracks,
    { loop: doubt.loop, outlines: rows.flatMap((row) => bridge(row, doubt.loop)) },
    places,
  );
}

/** The doubts in the order in which their cards will come. */
export function upcoming({ queue, card }: Pick<State, "queue" | "card"> = getState()): Doubt[] {
  const rest = queue?.doubts.filter(({ id }) => id !== card?.doubt.id) ?? [];
  return rest.toSorted((a, b) => skipped.indexOf(a.id) - skipped.indexOf(b.id));
}

export function showNextCard(): void {
  const [next] = upcoming();
  if (next) return showCard(next);
  isLeading = true;
  setState(({ spotlight, playing }) => ({
    ...DOUBTS_PAGE,
    card: null,
    spotlight: null,
    playing: playing && !spotlight,
  }));
}

export function skipCard(): void {
  const { card, tab } = getState();
  if (card && (tab !== "Review" || upcoming().length === 0)) return showCard(card.doubt, card.fix);
  if (card) skipped = [...skipped.filter((id) => id !== card.doubt.id), card.doubt.id];
  showNextCard();
}

export function showSkippedCard(): void {
  const order = upcoming();
  const last = order.at(-1) ?? getState().card?.doubt;
  skipped = skipped.filter((id) => id !== last?.id);
  if (last) showCard(last);
}

/** With null, it leaves the tracks as they are. */
export async function answerCard(doubt: Doubt, fix: Fix | null): Promise<void> {
  if (fix?.byHand) return startByHand(doubt, fix);
  isAnswering = true;
  const isSaved = await apply(answerEdit(doubt, fix));
  if (!isSaved) return void (isAnswering = false);
  const { queue } = getState();
  const doubts = queue?.doubts.filter(({ id }) => id !== doubt.id) ?? [];
  if (queue)
    setState({ queue: { ...queue, doubts, total: queue.total - queue.doubts.length + doubts.length } });
  answered.add(doubt.id);
  isAnswering = false;
  showNextCard();
}

async function startByHand({ frame }: Doubt, { byHand, tracks }: Fix): Promise<void> {
  const [track] = tracks;
  isLeading = false;
  visit(frame, tracks.slice(0, 1));
  if (byHand === "draw" || track === undefined) return setState({ tool: { kind: "draw", track } });
  const direction = byHand === "follow-forward" ? "forward" : "backward";
  await startFollowing({ tracks: [track], frame, direction, until: "keyframe" });
}

/** A card never changes under the user's hand: it stays as it is for as long as it is true. */
export function keepCardCurrent(): void {
  watch(["scene"], ({ scene, card }, previous) => {
    if (isAnswering) return;
    const isSameVideo = scene?.video.key === previous.scene?.video.key;
    isLeading = !isSameVideo;
    if (!isSameVideo) {
      skipped = [];
      answered.clear();
    }
    if (card && !(isSameVideo && isFresh(card.doubt, savedRecords()))) setState({ card: null });
  });
  watch(["queue"], ({ queue, card, tab, reviewPage }) => {
    if (!queue || isAnswering) return;
    const undone = queue.doubts.find(({ id }) => answered.delete(id));
    if (!undone && card && queue.doubts.some(({ id }) => id === card.doubt.id)) return;
    setState({ card: null });
    if (tab !== "Review" || reviewPage !== "doubts") return;
    if (undone) showCard(undone);
    else if (isLeading) showNextCard();
  });
  watch(["tab", "reviewPage"], ({ tab, reviewPage, card, spotlight, playing }, previous) => {
    if (tab !== "Review") return;
    if (reviewPage !== "doubts") setState({ spotlight: null, playing: playing && !spotlight });
    else if (!card) showNextCard();
    else if (card === previous.card) showCard(card.doubt, card.fix);
  });
}
