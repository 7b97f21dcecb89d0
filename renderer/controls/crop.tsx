import { useLayoutEffect, useRef } from "react";
import type { Size } from "../../shared/box.ts";
import type { Picture } from "../../shared/video.ts";
import { goTo } from "../state/playhead.ts";
import { units } from "./theme.ts";

export function Crop({
  frame,
  picture,
  size,
  isCurrent,
}: {
  frame: number;
  picture?: Picture;
  size: Size;
  isCurrent?: boolean;
}) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (picture)
      canvas.current
        ?.getContext("2d")!
        .putImageData(new ImageData(new Uint8ClampedArray(picture.data), picture.width), 0, 0);
  }, [picture]);
  return (
    <button
      type="button"
      className="crop"
      aria-label={`Go to frame ${frame}`}
      aria-current={isCurrent}
      tabIndex={-1}
      style={{ width: units(size.width), height: units(size.height) }}
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => goTo(frame)}
    >
      {picture && <canvas ref={canvas} width={picture.width} height={picture.height} />}
      <span>{frame}</span>
    </button>
  );
}
