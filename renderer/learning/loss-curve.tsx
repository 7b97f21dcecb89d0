import type { LearningCurve } from "../../shared/calls/learning.ts";
import { mean } from "../../shared/linking/statistics.ts";

/** Each batch is a random sample, so single losses jump. */
const SMOOTHED_STEPS = 8;

export function LossCurve({ curve: { losses, steps, leftOut } }: { curve: LearningCurve }) {
  const smooth = losses.map((_, step) =>
    mean(losses.slice(Math.max(step + 1 - SMOOTHED_STEPS, 0), step + 1)),
  );
  const top = Math.max(...smooth);
  return (
    <>
      <figure className="loss-curve">
        <svg role="img" aria-label="Loss curve" viewBox={`0 -0.08 ${steps} 1.08`} preserveAspectRatio="none">
          {leftOut && <line x1={leftOut.step} x2={leftOut.step} y1={-0.08} y2={1} />}
          <polyline points={smooth.map((loss, step) => `${step},${1 - loss / top}`).join(" ")} />
        </svg>
        <figcaption className="hint">Loss {smooth.at(-1)!.toFixed(2)}</figcaption>
      </figure>
      {leftOut ? (
        <div role="status" aria-label="Score on a frame left out" className="left-out">
          <dl className="scores">
            {Object.entries({
              AP50: Math.round(100 * leftOut.ap50),
              Found: `${leftOut.found}/${leftOut.objects}`,
              False: leftOut.false,
            }).map(([name, value]) => (
              <div key={name}>
                <dt>{name}</dt>
                <dd>{value}</dd>
              </div>
            ))}
          </dl>
          <p className="hint">On frame {leftOut.frame}, which was left out up to the dashed line.</p>
        </div>
      ) : (
        losses.length === steps && <p className="hint">With a second frame, one is left out and scored.</p>
      )}
    </>
  );
}
