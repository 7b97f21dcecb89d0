import type { EngineCalls } from "../../shared/contract.ts";
import { engine } from "../engine.ts";
import { announceReport } from "./notices.ts";

export async function startAutoTrack(request: Parameters<EngineCalls["autoTrack"]>[0]): Promise<void> {
  announceReport(await engine.autoTrack(request));
}
