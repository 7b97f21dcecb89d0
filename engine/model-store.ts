import { homePath } from "./home.ts";

/** Loaded on demand, since most commands need no model and start sooner without the hub client. */
export const modelStore = async () =>
  (await import("../models/model-store.ts")).createModelStore(homePath("models"));
