import { useCallback, useState, type MouseEvent } from "react";
import type { PartPreview } from "../../shared/calls/exchange.ts";
import type { Picture } from "../../shared/video.ts";
import { colourOf, INK } from "../controls/theme.ts";
import { useLoaded } from "../controls/use-loaded.ts";
import { engine } from "../engine.ts";

const ZOOM = 5;
/** More would be unreadable, and slow. */
const MOST_BOXES = 500;

const percent = (share: number) => `${100 * share}%`;

function paint(canvas: HTMLCanvasElement | null, { width, height, data }: Picture): void {
  if (!canvas) return;
  Object.assign(canvas, { width, height });
  canvas.getContext("2d")!.putImageData(new ImageData(new Uint8ClampedArray(data), width, height), 0, 0);
}

/** The boxes that an import would add, on their picture, with a slider through its frames. */
export function PreviewPicture({ part, index }: { part: PartPreview; index: number }) {
  const { video } = part;
  const { first, last } = part.extent ?? { first: 1, last: 1 };
  const [chosen, setChosen] = useState(first);
  const [focus, setFocus] = useState<string | null>(null);
  const frame = Math.max(first, Math.min(chosen, last));
  const { value: shown, failure } = useLoaded(
    // A new `part` is a new reading, with other boxes in the same frame.
    useCallback(
      async () => ({ part, frame, ...(await engine.previewFrame({ part: index, frame })) }),
      [part, index, frame],
    ),
  );
  const picture = shown?.picture;
  const canvas = useCallback(
    (element: HTMLCanvasElement | null) => void (picture && paint(element, picture)),
    [picture],
  );

  function toggleZoom({ currentTarget, clientX, clientY }: MouseEvent) {
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    setFocus(focus ? null : `${percent((clientX - left) / width)} ${percent((clientY - top) / height)}`);
  }

  return (
    <>
      <div className={`preview-frame ${focus ? "zoomed" : ""}`}>
        <div
          className="preview-picture"
          role="img"
          aria-label="Preview"
          data-frame={shown?.frame}
          title={focus ? undefined : "Click to look closely"}
          onClick={toggleZoom}
          style={{
            ["--aspect" as string]: (video.width * video.pixelAspect) / video.height,
            ["--zoom" as string]: focus ? ZOOM : 1,
            transformOrigin: focus ?? undefined,
          }}
        >
          {picture && <canvas ref={canvas} />}
          {shown?.boxes.slice(0, MOST_BOXES).map(({ id, ignore, x, y, width, height }, at) => (
            <div
              key={at}
              className="preview-box"
              style={{
                left: percent(x / video.width),
                top: percent(y / video.height),
                width: percent(width / video.width),
                height: percent(height / video.height),
                color: ignore || id === null ? INK.quiet : colourOf(id),
              }}
            >
              {id !== null && <span>{id}</span>}
            </div>
          ))}
        </div>
        {failure && <p className="failure">{failure}</p>}
      </div>
      <div className="row">
        <input
          type="range"
          className="grow"
          aria-label="Preview frame"
          min={first}
          max={last}
          value={frame}
          onChange={({ target }) => setChosen(target.valueAsNumber)}
        />
        <span className="quiet counter">
          Frame {frame} of {video.frames}
        </span>
      </div>
    </>
  );
}
