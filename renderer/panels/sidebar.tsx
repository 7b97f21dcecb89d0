import {
  Film,
  Hexagon,
  Images,
  List,
  Pencil,
  Plus,
  Tag,
  Trash2,
  TriangleAlert,
  type LucideIcon,
} from "lucide-react";
import type { ReactNode } from "react";
import { addLabel } from "../commands/add-label.ts";
import { addImageFolder, addVideoFile } from "../commands/add-video.ts";
import { drawArena, drawIgnoredRegion } from "../commands/draw-region.ts";
import { editRoster } from "../commands/edit-roster.ts";
import { importFile, importFolder } from "../commands/import-tracks.ts";
import { Button, CommandButton } from "../controls/command-button.tsx";
import { IdChip } from "../controls/fields.tsx";
import { CommandItems, Menu } from "../controls/menu.tsx";
import { showLabelDialog } from "../dialogs/label-dialog.tsx";
import { apply } from "../state/editing.ts";
import { formatTime } from "../state/playhead.ts";
import { showVideo } from "../state/project.ts";
import { setState, useApp } from "../state/store.ts";

function Section({
  title,
  action,
  empty,
  children,
}: {
  title: string;
  action: ReactNode;
  empty: string;
  children: ReactNode[];
}) {
  return (
    <section aria-label={title}>
      <header className="section-header">
        <h2>{title}</h2>
        {action}
      </header>
      {children.length > 0 ? children : <p className="hint">{empty}</p>}
    </section>
  );
}

function Item(props: {
  icon: LucideIcon;
  title: string;
  detail?: string;
  isCurrent: boolean;
  onClick: () => void;
  children?: ReactNode;
}) {
  return (
    <div className="item" aria-current={props.isCurrent}>
      <Button icon={props.icon} className="grow" title={props.title} onClick={props.onClick}>
        <span className="grow">
          <span className="truncate">{props.title}</span>
          {props.detail && <small className="truncate">{props.detail}</small>}
        </span>
      </Button>
      {props.children}
    </div>
  );
}

export function Sidebar() {
  const videos = useApp((state) => state.videos);
  const labels = useApp((state) => state.labels);
  const scene = useApp((state) => state.scene);
  const activeLabel = useApp((state) => state.activeLabel);
  const activeRegion = useApp((state) => state.activeRegion);
  return (
    <nav className="sidebar" aria-label="Project">
      <Section
        title="Videos"
        empty="No video yet."
        action={
          <Menu trigger={<Button icon={Plus} title="Add a video or tracks" />}>
            <CommandItems
              groups={[
                [addVideoFile, addImageFolder],
                [importFile, importFolder],
              ]}
            />
          </Menu>
        }
      >
        {videos.map(({ key, name, width, height, frames, fps, folder, path }) => (
          <Item
            key={key}
            icon={path === null ? List : folder ? Images : Film}
            title={name}
            detail={`${width}×${height} · ${formatTime(frames / fps, 0)} · ${Number(fps.toFixed(2))} fps`}
            isCurrent={key === scene?.video.key}
            onClick={() => showVideo(key)}
          />
        ))}
      </Section>
      {scene?.video.warning && (
        <p className="warning" role="note">
          <TriangleAlert /> {scene.video.warning}
        </p>
      )}

      <Section
        title="Labels"
        empty="Auto-track adds them, or add your own."
        action={<CommandButton command={addLabel} icon={Plus} />}
      >
        {labels.map((label) => (
          <Item
            key={label.key}
            icon={Tag}
            title={label.name}
            isCurrent={label.key === activeLabel}
            onClick={() => setState({ activeLabel: label.key })}
          >
            <Button
              icon={Pencil}
              title={`Edit the label ${label.name}`}
              onClick={() => void showLabelDialog(label)}
            />
          </Item>
        ))}
      </Section>

      {scene && (
        <>
          <Section
            title="Regions"
            empty="Tracking uses the whole picture."
            action={
              <Menu trigger={<Button icon={Plus} title="Add a region" />}>
                <CommandItems groups={[[drawArena, drawIgnoredRegion]]} />
              </Menu>
            }
          >
            {scene.regions.map(({ key, kind }) => (
              <Item
                key={key}
                icon={Hexagon}
                title={kind === "arena" ? "Arena" : "Ignored"}
                isCurrent={key === activeRegion}
                onClick={() => setState({ activeRegion: key === activeRegion ? null : key, selection: [] })}
              >
                <Button
                  icon={Trash2}
                  title="Remove the region"
                  onClick={() => void apply({ type: "remove", kind: "region", key })}
                />
              </Item>
            ))}
          </Section>
          <Section
            title="Roster"
            empty="Name a fixed set of identities."
            action={<CommandButton command={editRoster} icon={Pencil} />}
          >
            {scene.roster.map((name, index) => (
              <div key={index} className="roster-name">
                <IdChip id={index + 1} />
                <span className="truncate">{name}</span>
              </div>
            ))}
          </Section>
        </>
      )}
    </nav>
  );
}
