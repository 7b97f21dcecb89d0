import type { ImportPreview, Reading } from "../../shared/calls/exchange.ts";
import { FORMAT_NAMES, FORMATS, type FormatName } from "../../shared/formats/catalogue.ts";
import { Field, Segments } from "../controls/fields.tsx";
import { NumberInput } from "../controls/number-input.tsx";

interface Props {
  reading: Reading;
  preview: ImportPreview | undefined;
  change: (changes: Partial<Reading>) => void;
}

/** For what the user knows better than the file. */
export function ReadingFields({ reading, preview, change }: Props) {
  const found =
    !reading.format && preview && preview.format !== "project" ? FORMATS[preview.format].title : null;
  return (
    <>
      <Field label="Format">
        <select
          className="grow"
          aria-label="Format"
          value={reading.format ?? ""}
          onChange={({ target }) => change({ format: (target.value as FormatName) || undefined })}
        >
          <option value="">{found ? `${found} (recognised)` : "Tell from the content"}</option>
          {FORMAT_NAMES.map((name) => (
            <option key={name} value={name}>
              {FORMATS[name].title}
            </option>
          ))}
        </select>
      </Field>
      <Field label="First pixel">
        <Segments
          label="First pixel"
          value={`${reading.pixelOrigin ?? preview?.pixelOrigin ?? 1}`}
          onChange={(origin) => change({ pixelOrigin: origin === "0" ? 0 : 1 })}
          options={{ "0": "0, 0", "1": "1, 1" }}
        />
      </Field>
      <Field label="Frame offset">
        <NumberInput
          label="Frame offset"
          value={reading.frameOffset ?? 0}
          onChange={(frameOffset) => change({ frameOffset })}
        />
        <span className="quiet">Scale</span>
        <NumberInput
          label="Scale"
          step="any"
          min={0.001}
          max={1000}
          value={reading.scale ?? 1}
          onChange={(scale) => change({ scale })}
        />
      </Field>
    </>
  );
}
