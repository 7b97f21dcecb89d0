import { useCallback, useState } from "react";
import type { ModelInfo, ModelJob } from "../../shared/model-info.ts";
import { Button } from "../controls/command-button.tsx";
import { Field } from "../controls/fields.tsx";
import { useLoaded } from "../controls/use-loaded.ts";
import { engine } from "../engine.ts";
import { megabytes, showModelsDialog } from "./models-dialog.tsx";

/** The models for a job, and the one that is chosen: `wanted`, or the default where that is null or gone. */
export function useModels(job: ModelJob, wanted: string | null) {
  const [managed, setManaged] = useState<Promise<unknown>>();
  const { value, failure } = useLoaded(
    useCallback(async () => (await managed, engine.listModels()), [managed]),
  );
  const models = value?.models.filter((model) => model.job === job) ?? [];
  const model = [wanted, value?.defaults[job]]
    .map((id) => models.find((other) => other.id === id))
    .find(Boolean);
  return {
    models,
    model,
    failure,
    isReady: model !== undefined && (model.installed || model.howToGet === null),
    /** Undefined for a default that has yet to be downloaded, which may then give way to another model. */
    id: model?.id === value?.defaults[job] && !model?.installed ? undefined : model?.id,
    manage: () => setManaged(showModelsDialog()),
  };
}

function describe({ summary, installed, howToGet, bytes, licence }: ModelInfo): string {
  if (installed) return summary;
  return howToGet
    ? `${summary} Licence: ${licence}. ${howToGet}`
    : `${summary} It is downloaded first (${megabytes(bytes)}).`;
}

export function ModelField({
  models,
  model,
  failure,
  manage,
  onChange,
}: ReturnType<typeof useModels> & { onChange: (id: string) => void }) {
  return (
    <Field label="Model" hint={failure ?? (model && describe(model))}>
      <select
        className="grow"
        aria-label="Model"
        data-autofocus
        value={model?.id ?? ""}
        onChange={({ target }) => onChange(target.value)}
      >
        {models.map(({ id, title, installed, howToGet }) => (
          <option key={id} value={id}>
            {title}
            {!installed && howToGet && " (needs its file)"}
          </option>
        ))}
      </select>
      <Button className="outlined" onClick={manage}>
        Models…
      </Button>
    </Field>
  );
}
