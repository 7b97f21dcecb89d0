import { Dices } from "lucide-react";
import { count } from "../../shared/edits/wording.ts";
import { countFrames } from "../../shared/project/track-facts.ts";
import { errorRate } from "../../shared/quality/spot-checks.ts";
import { spotCheck, spotIsRight, spotIsWrong } from "../commands/spot-check.ts";
import { Button, CommandButton } from "../controls/command-button.tsx";
import type { Scene } from "../state/scene.ts";
import { setState, useApp } from "../state/store.ts";
import { Section } from "./section.tsx";

export function SpotChecks({ scene: { marks } }: { scene: Scene }) {
  const spot = useApp((state) => state.spot);
  const wrong = countFrames(marks["spot-wrong"]);
  const checked = wrong + countFrames(marks["spot-right"]);
  const { low, high } = errorRate(wrong, checked);
  const toggle =
    spot === null ? (
      <CommandButton command={spotCheck} icon={Dices} className="link">
        Check a random frame
      </CommandButton>
    ) : (
      <Button className="link" onClick={() => setState({ spot: null })}>
        Stop
      </Button>
    );
  return (
    <Section title="Spot checks" aside={toggle}>
      {spot !== null && (
        <div className="card">
          <strong>Does every object in frame {spot} have a good box?</strong>
          <div className="row">
            <CommandButton command={spotIsRight} className="primary" showsKey>
              Yes
            </CommandButton>
            <CommandButton command={spotIsWrong} className="outlined" showsKey>
              No
            </CommandButton>
          </div>
        </div>
      )}
      <p className="hint" role="status">
        {checked === 0
          ? "No doubt can point at an object that was never found. Random frames show how common that is."
          : `${wrong} of ${count(checked, "frame")} had an error. With 95% confidence, ${Math.floor(low * 100)}% to ${Math.ceil(high * 100)}% of all frames have one.`}
      </p>
    </Section>
  );
}
