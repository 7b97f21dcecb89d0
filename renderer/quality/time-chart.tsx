import type { MouseEvent, ReactNode } from "react";
import { goTo } from "../state/playhead.ts";

/** A drawing as wide as the video is long, in frames. A click goes to that frame. */
export function TimeChart(props: {
  label: string;
  frames: number;
  height: number;
  className: string;
  children: ReactNode;
}) {
  const goThere = ({ clientX, currentTarget }: MouseEvent) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    goTo(0.5 + ((clientX - left) / width) * props.frames);
  };
  return (
    <svg
      className={`time-chart ${props.className}`}
      role="img"
      aria-label={props.label}
      viewBox={`0 0 ${props.frames} ${props.height}`}
      preserveAspectRatio="none"
      onMouseDown={(event) => event.preventDefault()}
      onClick={goThere}
    >
      {props.children}
    </svg>
  );
}
