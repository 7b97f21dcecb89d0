import type { FormatName } from "./catalogue.ts";
import type { Format } from "./format.ts";

/** Loaded when first needed, so that a command pays only for the parser that it uses. */
const MODULES: Record<FormatName, () => Promise<Format>> = {
  mot: async () => (await import("./mot/mot.ts")).mot,
  "mot-results": async () => (await import("./mot/mot.ts")).motResults,
  "cvat-mot": async () => (await import("./mot/mot.ts")).cvatMot,
  cvat: async () => (await import("./cvat/cvat.ts")).cvat,
  coco: async () => (await import("./coco/coco.ts")).coco,
  tao: async () => (await import("./coco/coco.ts")).tao,
  yolo: async () => (await import("./yolo/yolo.ts")).yolo,
  kitti: async () => (await import("./kitti.ts")).kitti,
  viame: async () => (await import("./viame.ts")).viame,
  "label-studio": async () => (await import("./label-studio/label-studio.ts")).labelStudio,
  darklabel: async () => (await import("./darklabel.ts")).darkLabel,
  csv: async () => (await import("./csv.ts")).csv,
  otb: async () => (await import("./otb/otb.ts")).otb,
};

export const loadFormat = (name: FormatName): Promise<Format> => MODULES[name]();
