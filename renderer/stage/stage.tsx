import { FileQuestion, LoaderCircle } from "lucide-react";
import { useEffect, useMemo, useRef } from "react";
import type { StagePicture } from "../../shared/video.ts";
import { locateVideo } from "../commands/locate-video.ts";
import { CommandButton } from "../controls/command-button.tsx";
import { Empty } from "../controls/fields.tsx";
import { Surface, type Drawing } from "../controls/surface.tsx";
import { layoutScale, units } from "../controls/theme.ts";
import { getState, setState, useApp, watch } from "../state/store.ts";
import { viewOf, zoomStage } from "./camera.ts";
import { focusStage } from "./focus-stage.ts";
import { hoverStage, pressStage } from "./gestures.ts";
import { live } from "./live.ts";
import { paintStage } from "./paint-stage.ts";

/** From this many screen pixels for each of the video's, they are shown as squares, so that an edge can be found. */
const CRISP_SCALE = 4;
const SNAP_PIXELS = 1.01;

function drawPicture(
  canvas: HTMLCanvasElement,
  { data, format, width, height, matrix, fullRange }: StagePicture,
): void {
  // Shown as sRGB, like the same frame in an exported image.
  const colorSpace = { matrix, fullRange, primaries: "bt709", transfer: "iec61966-2-1" } as const;
  const frame = new VideoFrame(data, {
    format,
    codedWidth: width,
    codedHeight: height,
    colorSpace,
    timestamp: 0,
  });
  canvas.getContext("2d", { alpha: false })!.drawImage(frame, 0, 0);
  frame.close();
}

/** The picture has its own canvas, which the browser scales, so that dragging a box or panning never redraws it. */
function stageDrawing(picture: { current: HTMLCanvasElement | null }): Drawing {
  let painted: StagePicture | null = null;
  return {
    isUrgent: true,
    paint(pen, size) {
      const state = getState();
      const { scene, shown } = state;
      const canvas = picture.current;
      if (canvas) canvas.hidden = !shown;
      if (!scene || !shown || !canvas) return;
      const { image } = shown;
      if (image !== painted) {
        if (canvas.width !== image?.width || canvas.height !== image.height)
          Object.assign(canvas, { width: image?.width ?? 0, height: image?.height ?? 0 });
        if (image) drawPicture(canvas, image);
        painted = image;
      }
      const view = viewOf(state, scene.video);
      const { x, y, width, height } = view.boxToStage({
        x: 0,
        y: 0,
        width: scene.video.width,
        height: scene.video.height,
      });
      // A picture that was made for this size goes on whole pixels, where it is sharp and costs no scaling.
      const pixel = 1 / (layoutScale() * devicePixelRatio);
      const snap = (length: number, own = Math.round(length / pixel)) =>
        units(Math.abs(own - length / pixel) < SNAP_PIXELS ? own * pixel : length);
      const isAdjusted = state.brightness !== 1 || state.contrast !== 1;
      Object.assign(canvas.style, {
        transform: `translate(${snap(x)}, ${snap(y)})`,
        width: snap(width, image?.width),
        height: snap(height, image?.height),
        imageRendering: view.scale.y >= CRISP_SCALE ? "pixelated" : "auto",
        filter: isAdjusted ? `brightness(${state.brightness}) contrast(${state.contrast})` : "",
      });
      canvas.dataset.frame = `${shown.frame}`;
      paintStage(pen, size, state, scene, shown);
    },
    subscribe: (repaint) => [
      watch(
        ["shown", "camera", "stageSize", "tool", "activeRegion", "spotlight", "brightness", "contrast"],
        repaint,
      ),
      watch(["tool"], () => live.setState({ corner: null })),
      live.subscribe(repaint),
    ],
    press: pressStage,
    hover: hoverStage,
    // A pinch arrives as a wheel with Ctrl, in much smaller steps.
    wheel: (point, { deltaY, ctrlKey }) =>
      zoomStage(Math.exp(-deltaY * (ctrlKey && Math.abs(deltaY) < 50 ? 0.01 : 0.0018)), point),
    resize: (stageSize) => setState({ stageSize }),
  };
}

export function Stage() {
  const picture = useRef<HTMLCanvasElement>(null);
  const drawing = useMemo(() => stageDrawing(picture), []);
  const isLoading = useApp(({ shown }) => shown === null);
  const failure = useApp(({ shown }) => shown?.failure);
  useEffect(focusStage, []);
  return (
    <>
      <canvas ref={picture} className="picture" role="img" aria-label="Video frame" hidden />
      <Surface drawing={drawing} name="stage" label="Stage" />
      {isLoading && (
        <div className="stage-message late">
          <Empty icon={<LoaderCircle className="spin" />} title="Reading the video" />
        </div>
      )}
      {failure && (
        <div className="stage-message" role="alert">
          <Empty icon={<FileQuestion />} title="This picture cannot be shown">
            <p>{failure}</p>
            <CommandButton command={locateVideo} className="outlined">
              Locate the video…
            </CommandButton>
          </Empty>
        </div>
      )}
    </>
  );
}
