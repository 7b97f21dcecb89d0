import type { Box, Size } from "../../shared/box.ts";
import type { PlacedBox } from "../../shared/project/frame-boxes.ts";
import { colourOf, diamond, font, INK } from "../controls/theme.ts";
import { captionOf, type Scene } from "../state/scene.ts";
import type { Shown } from "../state/shown.ts";
import type { State } from "../state/store.ts";
import { viewOf, type View } from "./camera.ts";
import { editableBox } from "./gestures.ts";
import { boxBetween, HANDLES } from "./handles.ts";
import { live } from "./live.ts";
import { placeTag } from "./place-tag.ts";
import { grips, outline, SHADE, stroke, trace, type Pen } from "./strokes.ts";

const TAG_HEIGHT = 15;
const DIGIT_WIDTH = 7;
/** A box smaller than this gets a thinner line, which hides less of its object. */
const THIN_BELOW = 32;
const DIMMED = 0.28;

export function paintStage(pen: Pen, size: Size, state: State, scene: Scene, shown: Shown): void {
  const view = viewOf(state, scene.video);
  const { box: moving, hovered } = live.getState();
  const selected = new Set(state.selection);
  const dims = state.spotlight !== null || (state.settings.dimOthers && selected.size > 0);
  const opacityOf = (key: number) => (dims && !selected.has(key) && key !== hovered ? DIMMED : 1);
  const onStage = ({ track, box }: PlacedBox) =>
    view.boxToStage(moving?.track === track.key ? moving.box : box);

  paintRegions(pen, state, scene, view);
  for (const { track, points } of shown.trails) {
    pen.globalAlpha = 0.8 * opacityOf(track.key);
    trace(pen, points.map(view.toStage));
    stroke(pen, colourOf(track.id), 1.5);
  }

  const placed = [...shown.boxes, ...(shown.ghost ? [shown.ghost] : [])]
    .map((item) => ({
      ...item,
      at: onStage(item),
      isGhost: item === shown.ghost,
      isSelected: selected.has(item.track.key),
    }))
    .filter(
      ({ at }) => at.x < size.width && at.y < size.height && at.x + at.width > 0 && at.y + at.height > 0,
    )
    .sort((a, b) => +a.isSelected - +b.isSelected);
  for (const { track, box, at, isGhost, isSelected } of placed) {
    const opacity = opacityOf(track.key) * (isGhost ? 0.7 : 1);
    pen.fillStyle = colourOf(track.id);
    pen.globalAlpha = 0.12;
    if (track.key === hovered && !moving) pen.fillRect(at.x, at.y, at.width, at.height);
    pen.globalAlpha = opacity;
    const dash = isGhost ? [2, 4] : box.source === "interpolated" ? [6, 4] : [];
    const isHeavy = !isGhost && (box.source === "drawn" || isSelected);
    const width = (Math.min(at.width, at.height) < THIN_BELOW ? 1 : 2) + +isHeavy;
    outline(pen, at, box.ignore ? INK.quiet : colourOf(track.id), width, dash);
    if (box.ignore || box.occluded) {
      const [right, bottom] = [at.x + at.width, at.y + at.height];
      trace(
        pen,
        [
          { x: at.x, y: bottom },
          { x: right, y: at.y },
        ],
        ...(box.ignore ? [[at, { x: right, y: bottom }]] : []),
      );
      stroke(pen, box.ignore ? INK.quiet : colourOf(track.id), 1);
    }
  }

  // Tags go over all boxes, so that no line runs through a number. The selected ones choose their spots first.
  pen.font = font(11, 650);
  pen.textBaseline = "middle";
  const spots: Box[] = [];
  const tags = placed
    .toSorted((a, b) => +b.isSelected - +a.isSelected)
    .map(({ track, box, at, isGhost, isSelected }) => {
      const named = (isSelected && selected.size <= 4) || scene.roster[track.id - 1] !== undefined;
      const words = [
        track.id,
        named && captionOf(scene, track),
        isGhost && "· no box here",
        named && track.locked && "· locked",
      ];
      const text = words.filter((word) => word !== false).join(" ");
      const isKeyframe = box.source === "drawn" && !isGhost;
      const width =
        Math.ceil(named || isGhost ? pen.measureText(text).width : text.length * DIGIT_WIDTH) +
        (isKeyframe ? 17 : 7);
      spots.push(placeTag({ width, height: TAG_HEIGHT }, at, size, spots));
      return { track, text, isKeyframe, at: spots.at(-1)! };
    });
  for (const { track, text, isKeyframe, at } of tags.reverse()) {
    pen.globalAlpha = Math.max(opacityOf(track.key), 0.45);
    paintTag(pen, at, text, colourOf(track.id), isKeyframe);
  }
  pen.globalAlpha = 1;

  for (const { text, ...box } of state.spotlight?.outlines ?? []) {
    if (box.frame !== shown.frame) continue;
    const at = view.boxToStage(box);
    outline(pen, at, INK.text, 2, [6, 4]);
    const tag = { width: Math.ceil(pen.measureText(text).width) + 7, height: TAG_HEIGHT };
    paintTag(pen, placeTag(tag, at, size, []), text, INK.text, false);
  }

  const editable = editableBox(state, shown);
  if (editable) paintHandles(pen, onStage(editable));
  if (moving?.track === null) outline(pen, view.boxToStage(moving.box), INK.text, 2, []);
  paintPointer(pen, size, state, view);
}

function paintTag(pen: Pen, { x, y, width }: Box, text: string, colour: string, isKeyframe: boolean): void {
  pen.fillStyle = colour;
  pen.fillRect(x, y, width, TAG_HEIGHT);
  pen.fillStyle = INK.dark;
  pen.fillText(text, x + (isKeyframe ? 13.5 : 3.5), y + TAG_HEIGHT / 2 + 0.5);
  if (!isKeyframe) return;
  pen.beginPath();
  diamond(pen, x + 7, y + TAG_HEIGHT / 2, 4);
  pen.fill();
}

function paintHandles(pen: Pen, box: Box): void {
  const isSmall = Math.min(box.width, box.height) < 28;
  const shown = HANDLES.filter(({ x, y }) => !isSmall || (x && y));
  grips(
    pen,
    shown.map(({ x, y }) => ({
      x: box.x + (box.width * (x + 1)) / 2,
      y: box.y + (box.height * (y + 1)) / 2,
    })),
    isSmall ? 2 : 3,
  );
}

function paintRegions(pen: Pen, state: State, scene: Scene, view: View): void {
  const moving = live.getState().region;
  for (const { key, kind, points } of scene.regions) {
    const corners = (moving?.key === key ? moving.points : points).map(view.toStage);
    trace(pen, corners);
    pen.closePath();
    pen.fillStyle = SHADE;
    if (kind === "ignore") pen.fill();
    stroke(pen, kind === "arena" ? INK.good : INK.quiet, 1.5, [8, 4]);
    if (key === state.activeRegion) grips(pen, corners);
  }
}

function paintPointer(pen: Pen, size: Size, { tool }: State, view: View): void {
  const { pointer, corner } = live.getState();
  if (tool.kind === "region") {
    trace(pen, [...tool.points, ...(pointer ? [pointer] : [])].map(view.toStage));
    stroke(pen, INK.text, 1.5);
    grips(pen, tool.points.map(view.toStage));
  }
  if (tool.kind !== "draw" || !pointer) return;
  const { x, y } = view.toStage(pointer);
  trace(
    pen,
    [
      { x, y: 0 },
      { x, y: size.height },
    ],
    [
      { x: 0, y },
      { x: size.width, y },
    ],
  );
  stroke(pen, SHADE, 3);
  stroke(pen, "rgb(255 255 255 / 0.7)", 1);
  if (corner) outline(pen, view.boxToStage(boxBetween(corner, pointer)), INK.text, 2, []);
}
