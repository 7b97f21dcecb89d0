/** The designs that a learned model's heads can follow. */
export const ARCHITECTURES = ["fairmot", "cstrack"] as const;
export type Architecture = (typeof ARCHITECTURES)[number];

export const USUAL_ARCHITECTURE: Architecture = "fairmot";
