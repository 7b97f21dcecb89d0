import type { Size } from "../../shared/box.ts";
import { chunksIn } from "../../shared/edits/paths.ts";
import type { Track } from "../../shared/project/records.ts";
import { firstIndex, type Range } from "../../shared/range.ts";
import { colourOf, diamond, font, INK } from "../controls/theme.ts";
import { doubtsOn } from "../state/doubts.ts";
import { formatTime } from "../state/playhead.ts";
import { captionOf, type Scene } from "../state/scene.ts";
import type { State } from "../state/store.ts";
import { lanesLive, layoutOf, type Layout } from "./layout.ts";
import { DOUBT_RADIUS, HEADER_WIDTH, LANE_HEIGHT, RULER_HEIGHT } from "./measures.ts";
import { framesIn } from "./window.ts";

type Pen = CanvasRenderingContext2D;

const BAR = { top: 5, height: 10 };
const TICK_SPACING = 90;
/** The rest of the queue gets small marks, which hide no track. */
const BOLD_DOUBTS = 10;

export function paintLanes(pen: Pen, size: Size, state: State, scene: Scene): void {
  const layout = layoutOf(state, scene, size);
  const selected = new Set(state.selection);
  const hidden = new Set(state.hidden);
  const first = layout.laneAt(RULER_HEIGHT);
  const visible = layout.lanes.slice(first, layout.laneAt(size.height) + 1);
  const { carry } = lanesLive.getState();
  pen.textBaseline = "middle";

  visible.forEach((track, index) => {
    const top = layout.topOf(first + index);
    const isLit = selected.has(track.key) || carry?.lane === first + index;
    pen.fillStyle = isLit ? "rgb(91 157 255 / 0.17)" : "rgb(255 255 255 / 0.018)";
    if (isLit || (first + index) % 2 === 1) pen.fillRect(0, top, size.width, LANE_HEIGHT);
    pen.globalAlpha = hidden.has(track.key) ? 0.35 : 1;
    paintHeader(pen, scene, track, top, hidden.has(track.key));
    pen.globalAlpha *= scene.provisional.has(track.key) ? 0.7 : 1;
    paintTrack(pen, layout, state, track, top);
    pen.globalAlpha = 1;
  });

  const carried = carry && scene.track.get(carry.track);
  if (carried)
    bars(
      pen,
      layout,
      [carry.range],
      `${colourOf(carried.id)}b0`,
      layout.topOf(carry.lane) + 2,
      LANE_HEIGHT - 4,
    );
  paintRuler(pen, size, layout, scene);
  if (state.range) bars(pen, layout, [state.range], "rgb(91 157 255 / 0.2)", 0, size.height);
  pen.fillStyle = INK.line;
  pen.fillRect(HEADER_WIDTH - 1, 0, 1, size.height);
}

/** Fills the visible ones of a sorted list of ranges, each at least a pixel wide, and never one pixel twice. */
function bars(
  pen: Pen,
  layout: Layout,
  ranges: readonly Range[],
  colour: string,
  top: number,
  height: number,
): void {
  const shown = framesIn(layout.window);
  pen.fillStyle = colour;
  let painted = HEADER_WIDTH;
  for (let index = firstIndex(ranges, ({ last }) => last >= shown.first); index < ranges.length; index++) {
    const { first, last } = ranges[index]!;
    if (first > shown.last) break;
    const left = Math.max(Math.round(layout.xOf(first)), HEADER_WIDTH);
    const right = Math.max(Math.round(layout.xOf(Math.min(last, shown.last) + 1)), left + 1);
    if (right > painted) pen.fillRect(Math.max(left, painted), top, right - Math.max(left, painted), height);
    painted = right;
  }
}

function paintTrack(
  pen: Pen,
  layout: Layout,
  { reach, queue, card }: State,
  track: Track,
  top: number,
): void {
  const { trim } = lanesLive.getState();
  const spans =
    trim?.track === track.key
      ? track.spans.map((span) => (span.first === trim.from.first ? trim.to : span))
      : track.spans;
  const chunks = chunksIn(track, framesIn(layout.window));
  const colour = colourOf(track.id);
  bars(
    pen,
    layout,
    [{ first: spans[0]!.first, last: spans.at(-1)!.last }],
    `${colour}55`,
    top + LANE_HEIGHT / 2,
    1,
  );
  if (reach?.track === track.key) bars(pen, layout, [reach], "#fff", top + BAR.top - 2, BAR.height + 4);
  bars(pen, layout, spans, colour, top + BAR.top, BAR.height);
  if (trim?.track === track.key) return;
  bars(
    pen,
    layout,
    chunks.flatMap(({ weak }) => weak),
    "rgb(23 26 31 / 0.58)",
    top + BAR.top,
    BAR.height,
  );
  bars(pen, layout, track.checked, INK.good, top + BAR.top + BAR.height + 1, 2);

  pen.beginPath();
  let last = -Infinity;
  for (const frame of chunks.flatMap(({ keyframes }) => keyframes)) {
    const x = layout.xOf(frame + 0.5);
    if (x >= HEADER_WIDTH && x - last >= 4) diamond(pen, (last = x), top + LANE_HEIGHT / 2, 5);
  }
  pen.fillStyle = "#fff";
  pen.strokeStyle = INK.dark;
  pen.lineWidth = 1.5;
  pen.fill();
  pen.stroke();
  for (const doubt of doubtsOn(track, queue).reverse()) {
    const x = layout.xOf(doubt.frame + 0.5);
    const isOpen = doubt.id === card?.doubt.id;
    if (x < HEADER_WIDTH) continue;
    pen.fillStyle = isOpen ? "#fff" : INK.warn;
    if (isOpen || queue!.doubts.indexOf(doubt) < BOLD_DOUBTS) paintDoubt(pen, x, top + LANE_HEIGHT / 2);
    else pen.fillRect(x - 1.5, top + 1, 3, 3);
  }
}

function paintDoubt(pen: Pen, x: number, y: number): void {
  pen.beginPath();
  pen.arc(x, y, DOUBT_RADIUS, 0, 2 * Math.PI);
  pen.fill();
  pen.stroke();
  pen.fillStyle = INK.dark;
  pen.fillRect(x - 1, y - 4, 2, 5);
  pen.fillRect(x - 1, y + 2, 2, 2);
}

function paintHeader(pen: Pen, scene: Scene, track: Track, top: number, isHidden: boolean): void {
  const middle = top + LANE_HEIGHT / 2 + 0.5;
  pen.font = font(11, 650);
  const chip = Math.max(24, pen.measureText(`${track.id}`).width + 10);
  pen.fillStyle = colourOf(track.id);
  pen.beginPath();
  pen.roundRect(10, top + 2.5, chip, LANE_HEIGHT - 5, 3);
  pen.fill();
  pen.fillStyle = INK.dark;
  pen.textAlign = "center";
  pen.fillText(`${track.id}`, 10 + chip / 2, middle);
  pen.textAlign = "left";
  pen.font = font(12, 400);
  pen.fillStyle = INK.quiet;
  const note = track.locked ? " · locked" : isHidden ? " · hidden" : "";
  const letters = [...captionOf(scene, track)];
  const room = HEADER_WIDTH - chip - 22;
  let text = letters.join("") + note;
  for (let length = Math.min(letters.length, 24); length > 0 && pen.measureText(text).width > room; length--)
    text = `${letters.slice(0, length - 1).join("")}…${note}`;
  pen.fillText(text, 17 + chip, middle, room);
}

function paintRuler(pen: Pen, size: Size, layout: Layout, { video, marks, notes }: Scene): void {
  pen.fillStyle = INK.panel;
  pen.fillRect(0, 0, size.width, RULER_HEIGHT);
  pen.fillStyle = INK.line;
  pen.fillRect(0, RULER_HEIGHT - 1, size.width, 1);
  const least = TICK_SPACING / layout.frameWidth;
  const power = 10 ** Math.max(0, Math.floor(Math.log10(least)));
  const step = [1, 2, 5, 10].find((factor) => factor * power >= least)! * power;
  const { first, last } = framesIn(layout.window);
  pen.font = font(10.5, 450);
  for (let frame = Math.ceil(first / step) * step; frame <= last; frame += step) {
    const x = Math.round(layout.xOf(frame + 0.5));
    if (x < HEADER_WIDTH) continue;
    pen.fillStyle = "rgb(255 255 255 / 0.05)";
    pen.fillRect(x, RULER_HEIGHT, 1, size.height);
    pen.fillStyle = INK.quiet;
    pen.fillRect(x, RULER_HEIGHT - 7, 1, 6);
    if (x + 4 + pen.measureText(`${frame}`).width < size.width) pen.fillText(`${frame}`, x + 4, 11);
  }
  pen.fillStyle = INK.quiet;
  pen.fillText([first, last].map((frame) => formatTime((frame - 1) / video.fps, 0)).join(" – "), 10, 12);
  bars(pen, layout, marks.checked, INK.good, RULER_HEIGHT - 3, 3);
  bars(pen, layout, marks.complete, INK.accent, RULER_HEIGHT - 7, 3);
  pen.beginPath();
  for (const { frame } of notes)
    if (frame >= first && frame <= last) diamond(pen, layout.xOf(frame + 0.5), RULER_HEIGHT - 6, 4.5);
  pen.fillStyle = INK.warn;
  pen.fill();
}
