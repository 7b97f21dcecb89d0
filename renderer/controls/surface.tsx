import type Konva from "konva/lib/Core";
import { useEffect, useLayoutEffect, useRef, useState, type PointerEvent as ReactPointerEvent } from "react";
import { Layer, Shape, Stage } from "react-konva/es/ReactKonvaCore";
import type { Point, Size } from "../../shared/box.ts";
import { layoutScale } from "./theme.ts";

/** A press moves this far before it is a drag, so that a shaky click changes nothing. */
const DRAG_DISTANCE = 3;

export type Modifiers = Pick<MouseEvent, "shiftKey" | "ctrlKey" | "metaKey" | "altKey" | "button">;

export const RIGHT_BUTTON = 2;

export const isAdding = (keys: Modifiers): boolean => keys.shiftKey || keys.ctrlKey || keys.metaKey;

/** What one press of the pointer does. Exactly one of `click`, `complete` and `cancel` ends it. */
export interface Gesture {
  move?(point: Point, keys: Modifiers): void;
  click?(keys: Modifiers): void;
  complete?(point: Point, keys: Modifiers): void;
  cancel?(): void;
}

/** A canvas's behaviour. Points and sizes are in units of layout. */
export interface Drawing {
  paint(pen: CanvasRenderingContext2D, size: Size): void;
  /** Paints within the task that changed it. Others wait for the display, and so paint once for several changes. */
  isUrgent?: boolean;
  /** Calls `repaint` whenever the picture would differ, and returns the ways to stop. */
  subscribe(repaint: () => void): (() => void)[];
  press(point: Point, keys: Modifiers, size: Size): Gesture | null;
  /** Returns the cursor. The point is null when the pointer leaves. */
  hover?(point: Point | null, size: Size): string;
  wheel?(point: Point, event: WheelEvent, size: Size): void;
  resize?(size: Size): void;
}

/** A Konva stage that fills its parent. One shape paints everything visible: a node for each box would cost far more. */
export function Surface({ drawing, name, label }: { drawing: Drawing; name: string; label: string }) {
  const element = useRef<HTMLDivElement>(null);
  const layer = useRef<Konva.Layer>(null);
  const [{ size, scale }, setMeasure] = useState({ size: { width: 0, height: 0 }, scale: 1 });

  const pointOf = ({ clientX, clientY }: { clientX: number; clientY: number }): Point => {
    const { left, top } = element.current!.getBoundingClientRect();
    return { x: (clientX - left) / scale, y: (clientY - top) / scale };
  };

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      const scale = layoutScale();
      const size = { width: entry!.contentRect.width / scale, height: entry!.contentRect.height / scale };
      setMeasure({ size, scale });
      drawing.resize?.(size);
    });
    observer.observe(element.current!);
    let due = false;
    const repaint = () => {
      if (due) return;
      due = true;
      (drawing.isUrgent ? queueMicrotask : requestAnimationFrame)(() => {
        due = false;
        layer.current?.drawScene();
      });
    };
    const stops = drawing.subscribe(repaint);
    void document.fonts.ready.then(repaint);
    return () => [() => observer.disconnect(), ...stops].forEach((stop) => stop());
  }, [drawing]);

  useEffect(() => {
    const listening = new AbortController();
    const onWheel = (event: WheelEvent) => {
      event.preventDefault();
      drawing.wheel?.(pointOf(event), event, size);
    };
    // React's own wheel listener is passive, and could not keep Ctrl+wheel from zooming the page.
    element.current!.addEventListener("wheel", onWheel, { passive: false, signal: listening.signal });
    return () => listening.abort();
  });

  function onPointerDown(down: ReactPointerEvent<HTMLDivElement>) {
    const target = down.currentTarget;
    const start = pointOf(down);
    const gesture = drawing.press(start, down, size);
    if (!gesture) return;
    target.setPointerCapture(down.pointerId);
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    let dragged = false;
    const cancel = () => {
      listening.abort();
      gesture.cancel?.();
    };
    const onMove = (event: PointerEvent) => {
      const point = pointOf(event);
      dragged ||= Math.hypot(point.x - start.x, point.y - start.y) >= DRAG_DISTANCE;
      if (dragged) gesture.move?.(point, event);
    };
    const onUp = (event: PointerEvent) => {
      listening.abort();
      if (dragged) gesture.complete?.(pointOf(event), event);
      else gesture.click?.(event);
    };
    // Keys wait until the gesture ends, since a step or a delete would pull its object away.
    const onKey = (event: KeyboardEvent) => {
      event.preventDefault();
      if (event.key === "Escape") cancel();
    };
    target.addEventListener("pointermove", onMove, options);
    target.addEventListener("pointerup", onUp, options);
    target.addEventListener("pointercancel", cancel, options);
    window.addEventListener("keydown", onKey, options);
  }

  return (
    <div
      ref={element}
      className="surface"
      data-surface={name}
      role="application"
      aria-label={label}
      tabIndex={0}
      onPointerDown={onPointerDown}
      onPointerMove={(event) =>
        event.buttons === 0 &&
        (event.currentTarget.style.cursor = drawing.hover?.(pointOf(event), size) ?? "")
      }
      onPointerLeave={() => drawing.hover?.(null, size)}
    >
      <Stage
        width={size.width * scale}
        height={size.height * scale}
        scaleX={scale}
        scaleY={scale}
        listening={false}
      >
        <Layer ref={layer} listening={false}>
          <Shape sceneFunc={(context) => size.width > 0 && drawing.paint(context._context, size)} />
        </Layer>
      </Stage>
    </div>
  );
}
