import { FileVideo, FolderOpen, Keyboard, LoaderCircle, Sparkles } from "lucide-react";
import { help } from "../commands/help.ts";
import { openFile, openFolder } from "../commands/open.ts";
import { trySample } from "../commands/try-sample.ts";
import { desktop } from "../connection.ts";
import { Button, CommandButton } from "../controls/command-button.tsx";
import { Logo } from "../controls/logo.tsx";
import { useLoaded } from "../controls/use-loaded.ts";
import { engine } from "../engine.ts";
import { showError } from "../state/notices.ts";
import { openPath } from "../state/opening.ts";
import { useApp } from "../state/store.ts";

const loadRecent = () => engine.recentProjects();

export function StartScreen() {
  const opening = useApp((state) => state.opening);
  const { value: recent = [] } = useLoaded(loadRecent);
  return (
    <main className="start">
      <div className="start-column" inert={opening !== null}>
        <header>
          <Logo />
          <div>
            <h1>Trackbench</h1>
            <p className="quiet">Turn video into tracking ground truth.</p>
          </div>
        </header>
        <div className="drop-zone">
          {opening ? <LoaderCircle className="spin" /> : <FileVideo />}
          <strong>
            {opening
              ? `${opening}…`
              : `${desktop ? "Drop" : "Open"} a video, a folder of images or a project`}
          </strong>
          <div className="row">
            <CommandButton command={openFile} className="primary">
              Open a file…
            </CommandButton>
            <CommandButton command={openFolder} icon={FolderOpen} className="outlined">
              Open a folder…
            </CommandButton>
          </div>
        </div>
        <CommandButton command={trySample} icon={Sparkles} className="sample">
          <span>
            <strong>Try the sample</strong>
            <small>A short clip that is tracked in seconds, with nothing to download.</small>
          </span>
        </CommandButton>
        {recent.length > 0 && (
          <section className="recent" aria-label="Recent projects">
            <h2>Recent</h2>
            {recent.map(({ name, path, opened }) => (
              <Button key={path} title={path} onClick={() => void openPath(path).catch(showError)}>
                <strong className="truncate">{name}</strong>
                <span className="quiet grow truncate">{path}</span>
                <span className="quiet">
                  {new Date(opened).toLocaleDateString(undefined, { dateStyle: "medium" })}
                </span>
              </Button>
            ))}
          </section>
        )}
        <CommandButton command={help} icon={Keyboard} className="quiet start-help" showsKey>
          Keys and gestures
        </CommandButton>
      </div>
    </main>
  );
}
