import { createRoot } from "react-dom/client";
import { describeError } from "../shared/user-error.ts";
import { App } from "./app.tsx";
import { desktop } from "./connection.ts";
import { connectEngine, engine } from "./engine.ts";
import { listenToKeys } from "./keyboard.ts";
import { keepMenusCurrent } from "./native-menus.ts";
import { keepSelectionInView } from "./stage/camera.ts";
import { keepCardCurrent } from "./state/card.ts";
import { keepDoubtsCurrent } from "./state/doubts.ts";
import { showError } from "./state/notices.ts";
import { keepPlaying } from "./state/playhead.ts";
import { onEngineEvent, showProject } from "./state/project.ts";
import { keepViewSaved } from "./state/saved-view.ts";
import { loadSettings } from "./state/settings.ts";
import { keepStageCurrent } from "./state/shown.ts";
import { keepSpotlightBrief } from "./state/spotlight.ts";
import { setState } from "./state/store.ts";
import { keepViewedFrames } from "./state/viewed.ts";
import "./styles/index.css";
import { keepPlayheadInWindow } from "./timeline/window.ts";

async function start() {
  desktop?.onError(showError);
  if (desktop) keepMenusCurrent(desktop);
  for (const keep of [
    listenToKeys,
    keepStageCurrent,
    keepPlaying,
    keepViewSaved,
    keepSelectionInView,
    keepPlayheadInWindow,
    keepViewedFrames,
    keepSpotlightBrief,
    keepCardCurrent,
    keepDoubtsCurrent,
  ])
    keep();
  await connectEngine(onEngineEvent, (lost) => setState({ lost, playing: false }));
  await loadSettings();
  showProject(await engine.currentProject());
  setState({ ready: true });
}

createRoot(document.getElementById("root")!).render(<App />);
start().catch((error: unknown) => setState({ lost: describeError(error) }));
