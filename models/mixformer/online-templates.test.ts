import { expect } from "vitest";
import { testWithData } from "../../build/testing/test-data.ts";
import { referenceJson } from "../siamese/testing/reference.ts";
import { OnlineTemplates } from "./online-templates.ts";

interface TemplateUpdate {
  scores: number[];
  runs: { onlineSize: number; interval: number; decay: number; onlineAfterUpdate: unknown[] }[];
}

testWithData("templates come from the frames that the authors' tracker picks", () => {
  const { scores, runs } = (referenceJson("mixformer", "tracking") as { templateUpdate: TemplateUpdate })
    .templateUpdate;
  for (const { onlineSize: capacity, interval, decay, onlineAfterUpdate } of runs) {
    const templates = new OnlineTemplates(0, { capacity, interval, decay });
    const updates = scores.flatMap((score, index) =>
      templates.offer(score, () => index + 1) ? [{ frame: index + 1, slots: [...templates.online] }] : [],
    );
    expect(updates).toEqual(onlineAfterUpdate);
  }
});
