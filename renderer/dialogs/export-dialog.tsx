import { TriangleAlert } from "lucide-react";
import { useCallback, useState } from "react";
import type { ExportFormat } from "../../shared/calls/exchange.ts";
import type { Video } from "../../shared/project/records.ts";
import { desktop } from "../connection.ts";
import { Button } from "../controls/command-button.tsx";
import { Check, Field, Segments } from "../controls/fields.tsx";
import { useLoaded } from "../controls/use-loaded.ts";
import { engine } from "../engine.ts";
import { announceReport, showError } from "../state/notices.ts";
import { projectFolder } from "../state/opening.ts";
import { getState } from "../state/store.ts";
import { withConsent } from "./ask.tsx";
import { choosePath } from "./choose-path.tsx";
import { Dialog, showDialog, type Close } from "./dialog.tsx";

const FORMAT_HINTS: Record<ExportFormat, string> = {
  mot: "A folder for each video, with gt/gt.txt and seqinfo.ini, as TrackEval reads them.",
  "mot-results": "A text file for each video, to be scored against ground truth.",
};

const lastFolder = new Map<string | null | undefined, string>();

export const showExportDialog = (video: Video) =>
  showDialog((close) => <ExportDialog video={video} close={close} />);

function ExportDialog({ video, close }: { video: Video; close: Close }) {
  const { project, videos: all } = getState();
  const [format, setFormat] = useState<ExportFormat>("mot");
  const [scope, setScope] = useState<"one" | "all">("one");
  const [images, setImages] = useState(false);
  const [out, setOut] = useState(
    lastFolder.get(project?.path) ?? `${projectFolder() ?? ""}${project?.name}-mot`,
  );
  const chooseVideos = useCallback(
    () => (scope === "all" ? all : [video]).map(({ key }) => key),
    [scope, all, video],
  );
  const { value: warnings = [] } = useLoaded(
    useCallback(() => engine.exportWarnings({ videos: chooseVideos() }), [chooseVideos]),
  );

  async function start() {
    close();
    lastFolder.set(project?.path, out);
    const report = await withConsent((force) =>
      engine.exportFiles({ format, out, videos: chooseVideos(), images: images && format === "mot", force }),
    );
    if (report)
      announceReport(report, ...(desktop ? [{ title: "Show", run: () => desktop?.showInFolder(out) }] : []));
  }
  const browse = async () =>
    setOut((await choosePath({ title: "Export to", kind: "folder", defaultPath: projectFolder() })) ?? out);

  return (
    <Dialog title="Export" close={close} submit={{ title: "Export", run: () => start().catch(showError) }}>
      <Field label="Format" hint={FORMAT_HINTS[format]}>
        <Segments
          label="Format"
          value={format}
          onChange={setFormat}
          options={{ mot: "MOT ground truth", "mot-results": "MOT results" }}
        />
      </Field>
      {all.length > 1 && (
        <Field label="Videos">
          <Segments
            label="Videos"
            value={scope}
            onChange={setScope}
            options={{ one: "This video", all: `All ${all.length}` }}
          />
        </Field>
      )}
      <Field label="Folder">
        <input
          className="grow"
          aria-label="Folder"
          required
          spellCheck={false}
          value={out}
          onChange={({ target }) => setOut(target.value)}
        />
        <Button className="outlined" onClick={() => void browse().catch(showError)}>
          Choose…
        </Button>
      </Field>
      {format === "mot" && video.path !== null && (
        <Field label="Images">
          <Check label="Write every frame to img1/" checked={images} onChange={setImages} />
        </Field>
      )}
      {format === "mot" &&
        warnings.map((warning) => (
          <p key={warning} className="warning">
            <TriangleAlert /> {warning}
          </p>
        ))}
    </Dialog>
  );
}
