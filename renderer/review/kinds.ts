import type { DoubtKind } from "../../shared/project/records.ts";

export const KIND_NAMES: Record<DoubtKind, string> = {
  relink: "From your corrections",
  switch: "Possible switch",
  break: "Possible break",
  duplicate: "Possible duplicate",
  "false-track": "Possible false track",
  missed: "Missed stretch",
  drift: "Drifting box",
  jump: "Jump",
  label: "Wrong label",
  count: "Wrong count",
  follow: "Unsure following",
};
