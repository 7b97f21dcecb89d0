import { Download, FilePlus, Share, Trash2 } from "lucide-react";
import { useCallback, useState } from "react";
import { Button } from "../controls/command-button.tsx";
import { useLoaded } from "../controls/use-loaded.ts";
import { engine } from "../engine.ts";
import { JobStatus } from "../panels/job-status.tsx";
import { announce } from "../state/notices.ts";
import { projectFolder } from "../state/opening.ts";
import { useApp } from "../state/store.ts";
import { ask, withConsent } from "./ask.tsx";
import { choosePath } from "./choose-path.tsx";
import { Dialog, showDialog, type Close } from "./dialog.tsx";

const JOB_TITLES = { detect: "Auto-track", follow: "Follow", learn: "Learn" };

export const megabytes = (bytes: number): string => `${Math.max(1, Math.round(bytes / 1e6))} MB`;

export const showModelsDialog = () => showDialog((close) => <ModelsDialog close={close} />);

async function addFile() {
  const path = await choosePath({ title: "Add a model file", kind: "file" });
  if (path) await engine.addModel({ path });
}

export async function saveModelCopy(id: string): Promise<void> {
  const defaultPath = `${projectFolder() ?? ""}${id}.onnx`;
  const path = await choosePath({ title: "Save a copy of the model", kind: "save", defaultPath });
  if (path && (await withConsent((force) => engine.saveModel({ id, path, force }).then(() => true))))
    announce({ kind: "done", text: `Saved the model as ${path}` });
}

async function remove(id: string, title: string) {
  if (await ask(`Remove ${title} from this computer?`, [{ title: "Remove", value: true }]))
    await engine.removeModel({ id });
}

function ModelsDialog({ close }: { close: Close }) {
  const [change, setChange] = useState<Promise<unknown>>();
  const { value, failure } = useLoaded(
    useCallback(async () => (await change, engine.listModels()), [change]),
  );
  const isBusy = useApp(({ job }) => job !== null);
  return (
    <Dialog
      title="Models"
      close={close}
      className="wide"
      footer={
        <Button icon={FilePlus} className="outlined" onClick={() => setChange(addFile())}>
          Add a model file…
        </Button>
      }
    >
      {value?.models.map(
        ({ id, title, summary, licence, source, installed, bytes, job, howToGet, removable, learned }) => (
          <div key={id} className="model">
            <div className="grow">
              <strong>{title}</strong>{" "}
              <span className="badge">
                {JOB_TITLES[job]}
                {id === value.defaults[job] && ", default"}
              </span>
              <p>{summary}</p>
              {!installed && howToGet && <p className="how-to-get">{howToGet}</p>}
              <p className="hint">{[licence, source].filter(Boolean).join(" · ")}</p>
            </div>
            {!installed && !howToGet && (
              <Button
                icon={Download}
                className="outlined"
                aria-label={`Download ${title}`}
                disabled={isBusy}
                onClick={() => setChange(engine.downloadModel({ id }))}
              >
                {megabytes(bytes)}
              </Button>
            )}
            {installed && <span className="good">Ready</span>}
            {learned && (
              <Button
                icon={Share}
                title={`Save a copy of ${title}`}
                onClick={() => setChange(saveModelCopy(id))}
              />
            )}
            {removable && (
              <Button
                icon={Trash2}
                title={`Remove ${title}`}
                disabled={isBusy}
                onClick={() => setChange(remove(id, title))}
              />
            )}
          </div>
        ),
      )}
      <JobStatus />
      {failure && (
        <p className="failure" role="alert">
          {failure}
        </p>
      )}
    </Dialog>
  );
}
