import { useEffect, useState } from "react";
import type { Command } from "../commands/command.ts";
import { keysOf, nameKey, showKey } from "../commands/keys.ts";
import { COMMANDS, MENUS } from "../commands/menus.ts";
import { Button } from "../controls/command-button.tsx";
import { changeSettings } from "../state/settings.ts";
import { getState, useApp } from "../state/store.ts";
import { Dialog, showDialog, type Close } from "./dialog.tsx";

const GESTURES = {
  "Select; again for the box beneath": "Click",
  "Add to the selection": "Shift+click",
  "Correct this frame only": "Alt+drag",
  "Zoom the stage": "Wheel",
  "Pan the stage": "Drag the picture",
  "Zoom the timeline": "Ctrl+wheel",
  "Pan the timeline": "Shift+wheel",
  "Select a range of frames": "Shift+drag",
  "Trim or extend a span": "Drag its end",
  "Give a span another ID": "Drag to that lane",
};

export const showHelp = () => showDialog((close) => <HelpSheet close={close} />);

/** Gives a command a key, and takes it from those that had it, of which the first is returned. */
function rebind(command: Command, key: string): Command | undefined {
  const holders = COMMANDS.filter((other) => other !== command && keysOf(other).includes(key));
  const taken = holders.map(
    (holder) => [holder.id, keysOf(holder).filter((other) => other !== key)] as const,
  );
  changeSettings({
    keys: { ...getState().settings.keys, ...Object.fromEntries(taken), [command.id]: [key] },
  });
  return holders[0];
}

function HelpSheet({ close }: { close: Close }) {
  const settings = useApp((state) => state.settings);
  const [waiting, setWaiting] = useState<Command | null>(null);
  const [remark, setRemark] = useState("Click a command to change its key.");

  useEffect(() => {
    if (!waiting) return undefined;
    const onKey = (event: KeyboardEvent) => {
      event.preventDefault();
      event.stopPropagation();
      const key = nameKey(event);
      if (!key) return;
      const holder = key === "Esc" ? undefined : rebind(waiting, key);
      if (holder) setRemark(`${showKey(key)} was taken from “${holder.title}”.`);
      setWaiting(null);
    };
    window.addEventListener("keydown", onKey, true);
    return () => window.removeEventListener("keydown", onKey, true);
  }, [waiting]);

  const footer = (
    <>
      <Button
        className="outlined"
        disabled={Object.keys(settings.keys).length === 0}
        onClick={() => changeSettings({ keys: {} })}
      >
        Reset all keys
      </Button>
      <span className="hint" role="status">
        {remark}
      </span>
    </>
  );
  return (
    <Dialog title="Keys and gestures" close={close} className="help" footer={footer}>
      <div className="help-columns">
        <section>
          <h3>Mouse</h3>
          {Object.entries(GESTURES).map(([title, gesture]) => (
            <div key={title} className="help-row">
              <span>{title}</span>
              <kbd>{showKey(gesture)}</kbd>
            </div>
          ))}
        </section>
        {Object.entries(MENUS).map(([menu, groups]) => (
          <section key={menu}>
            <h3>{menu}</h3>
            {groups.flat().map((command) => (
              <button key={command.id} type="button" className="help-row" onClick={() => setWaiting(command)}>
                <span>{command.title}</span>
                {waiting === command ? (
                  <em>Press a key</em>
                ) : (
                  keysOf(command, settings).map((key) => <kbd key={key}>{showKey(key)}</kbd>)
                )}
              </button>
            ))}
          </section>
        ))}
      </div>
    </Dialog>
  );
}
