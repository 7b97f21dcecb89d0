import { Button } from "../controls/command-button.tsx";
import { Field, Segments } from "../controls/fields.tsx";
import { choosePath } from "../dialogs/choose-path.tsx";
import { showError } from "../state/notices.ts";
import { projectFolder } from "../state/opening.ts";

export type Packing = "folder" | "zip" | "file";

/** The path's ending decides, as on the command line. `extension` is that of the format's files. */
export function packingOf(path: string, extension: string | null): Packing {
  const endsIn = (ending: string | null) => ending !== null && path.toLowerCase().endsWith(ending);
  return endsIn(".zip") ? "zip" : endsIn(extension) ? "file" : "folder";
}

export const withPacking = (path: string, packing: Packing, extension: string | null): string =>
  path.replace(/(\.(zip|txt|csv|xml|json|mp4)|[\\/])$/i, "") +
  { folder: "", zip: ".zip", file: extension ?? "" }[packing];

interface Props {
  out: string;
  extension: string | null;
  fitsOneFile: boolean;
  onChange: (out: string) => void;
}

export function DestinationField({ out, extension, fitsOneFile, onChange }: Props) {
  const packing = packingOf(out, extension);
  async function browse() {
    const place =
      packing === "folder"
        ? ({ kind: "folder", defaultPath: projectFolder() } as const)
        : ({ kind: "save", defaultPath: out } as const);
    const path = await choosePath({ title: "Export to", ...place });
    if (path) onChange(packing === "folder" ? path : withPacking(path, packing, extension));
  }
  return (
    <Field label="Save as">
      <Segments
        label="Save as"
        value={packing}
        onChange={(next) => onChange(withPacking(out, next, extension))}
        options={{
          folder: "A folder",
          zip: "A zip",
          file: (fitsOneFile || packing === "file") && `One ${extension} file`,
        }}
      />
      <div className="row destination">
        <input
          className="grow"
          aria-label={packing === "folder" ? "Folder" : "File"}
          required
          spellCheck={false}
          value={out}
          onChange={({ target }) => onChange(target.value)}
        />
        <Button className="outlined" onClick={() => void browse().catch(showError)}>
          Choose…
        </Button>
      </div>
    </Field>
  );
}
