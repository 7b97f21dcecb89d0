import type { ModelInfo } from "../../shared/model-info.ts";
import { NETWORKS, type ListedModel, type ModelFile } from "../catalogue.ts";

export function describeListed(entry: ListedModel, installed: boolean): ModelInfo {
  const { id, title, summary, licence, source, classes, network } = entry;
  const { bytes, howToGet } = { bytes: 0, howToGet: null, ...entry };
  const { job } = NETWORKS[network];
  return {
    id,
    job,
    title,
    summary,
    licence,
    source,
    classes,
    installed,
    bytes,
    howToGet,
    removable: installed,
    learned: network === "learned",
  };
}

export function describeAdded({ id, title, classes, network, path }: ModelFile): ModelInfo {
  const summary =
    network === "learned"
      ? `Learned from labelled frames: ${classes.join(", ")}.`
      : `Your own ${NETWORKS[network].title} model.`;
  return describeListed({ id, title, summary, licence: "Unknown", source: path, classes, network }, true);
}
