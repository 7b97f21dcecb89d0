import { CornerLeftUp, File, Folder, HardDrive } from "lucide-react";
import { useCallback, useState } from "react";
import type { PathRequest } from "../../shared/desktop.ts";
import { desktop } from "../connection.ts";
import { Button } from "../controls/command-button.tsx";
import { useLoaded } from "../controls/use-loaded.ts";
import { engine } from "../engine.ts";
import { Dialog, showDialog, type Close } from "./dialog.tsx";

const MOST_ENTRIES = 500;

/** The system's dialog in the desktop app. A browser's would show the wrong machine's files, so there we list them. */
export async function choosePath(request: PathRequest): Promise<string | null> {
  if (desktop) return desktop.choosePath(request);
  return (await showDialog<string>((close) => <PathChooser {...request} close={close} />)) ?? null;
}

function PathChooser({ title, kind, defaultPath = "", close }: PathRequest & { close: Close<string> }) {
  const [typed, setTyped] = useState<string | null>(defaultPath || null);
  const [, folder = "", name = ""] = /^(.*[\\/])?(.*)$/s.exec(typed ?? "")!;
  const { value: listing, failure } = useLoaded(
    useCallback(() => engine.browse({ path: folder || null }), [folder]),
  );
  const asFolder = (path: string) => (/[\\/]$/.test(path) ? path : `${path}/`);
  const path = typed ?? (listing ? asFolder(listing.path) : "");
  const enter = (next: string) => setTyped(asFolder(next) + (kind === "save" ? name : ""));

  const entries = (failure ? [] : (listing?.entries ?? [])).filter(
    (entry) =>
      (entry.folder || kind !== "folder") &&
      (kind === "save" || entry.name.toLowerCase().startsWith(name.toLowerCase())),
  );
  const isFolderNamed =
    kind !== "folder" && listing?.entries.some((entry) => entry.folder && entry.name === name);
  const submit = {
    title: kind === "save" ? "Save" : kind === "folder" ? "Choose this folder" : "Open",
    disabled: path === "" || (kind !== "folder" && name === ""),
    run: () => (isFolderNamed ? setTyped(asFolder(path)) : close(path)),
  };
  return (
    <Dialog title={title} close={close} submit={submit} className="wide">
      <div className="row">
        <Button
          icon={CornerLeftUp}
          title="Parent folder"
          className="outlined"
          disabled={!listing?.parent}
          onClick={() => enter(listing!.parent!)}
        />
        <input
          className="grow"
          aria-label="Path"
          data-autofocus
          spellCheck={false}
          value={path}
          onChange={({ target }) => setTyped(target.value)}
        />
      </div>
      <div className="file-list">
        {(failure || !listing?.parent) &&
          listing?.served
            .filter((served) => failure || served !== listing.path)
            .map((served) => (
              <Button key={served} icon={HardDrive} title="A served folder" onClick={() => enter(served)}>
                <span className="truncate">{served}</span>
              </Button>
            ))}
        {entries.slice(0, MOST_ENTRIES).map((entry) => (
          <Button
            key={entry.name}
            icon={entry.folder ? Folder : File}
            onClick={() =>
              entry.folder ? enter(entry.path) : kind === "file" ? close(entry.path) : setTyped(entry.path)
            }
          >
            <span className="truncate">{entry.name}</span>
          </Button>
        ))}
        {entries.length > MOST_ENTRIES && (
          <p className="hint">And {entries.length - MOST_ENTRIES} more. Type the start of a name.</p>
        )}
        {(listing ?? failure) && entries.length === 0 && (
          <p className="hint">{failure ?? (kind === "folder" ? "No folders in here." : "Nothing here.")}</p>
        )}
      </div>
    </Dialog>
  );
}
