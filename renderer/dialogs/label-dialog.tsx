import { Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { motClassName } from "../../shared/formats/mot/mot-classes.ts";
import { motClasses, newLabel } from "../../shared/project/labels.ts";
import type { Attribute, Label } from "../../shared/project/records.ts";
import { Button } from "../controls/command-button.tsx";
import { Check, Field, Segments } from "../controls/fields.tsx";
import { apply, applyOrThrow } from "../state/editing.ts";
import { getState, setState } from "../state/store.ts";
import { Dialog, showDialog, type Close } from "./dialog.tsx";

const ATTRIBUTE_TYPES: Record<Attribute["type"], string> = {
  choice: "Choice",
  flag: "Yes or no",
  number: "Number",
  text: "Text",
};
const MOT_CLASSES = 13;

type EditedAttribute = Attribute & { was?: string };

export const showLabelDialog = (label?: Label) =>
  showDialog((close) => <LabelDialog saved={label} close={close} />);

function LabelDialog({ saved, close }: { saved: Label | undefined; close: Close }) {
  const [label, setLabel] = useState(() => {
    const own = saved ?? newLabel(Number.MAX_SAFE_INTEGER, "");
    return {
      ...own,
      attributes: own.attributes.map((each): EditedAttribute => ({ ...each, was: each.name })),
    };
  });
  const change = (fields: Partial<typeof label>) => setLabel({ ...label, ...fields });
  const others = getState().labels.filter(({ key }) => key !== label.key);
  const automatic = motClasses([...others, { ...label, motClass: null }]).get(label.key)!;
  const classes = new Set([
    ...Array.from({ length: MOT_CLASSES }, (_, index) => index + 1),
    saved?.motClass ?? 1,
  ]);

  const isRemoving = saved?.attributes.some(({ name }) => !label.attributes.some(({ was }) => was === name));

  async function save() {
    const attributes = label.attributes.map((attribute) => ({
      ...attribute,
      choices: attribute.choices.map((choice) => choice.trim()).filter(Boolean),
    }));
    await applyOrThrow({ ...label, type: "saveLabel", key: saved?.key, attributes });
    if (!saved) setState(({ labels }) => ({ activeLabel: labels.at(-1)!.key }));
    close();
  }
  const remove = () => {
    close();
    void apply({ type: "remove", kind: "label", key: label.key });
  };

  return (
    <Dialog
      title={saved ? `Label: ${saved.name}` : "New label"}
      close={close}
      className="wide"
      submit={{ title: "Save", run: save }}
      footer={
        saved && (
          <Button icon={Trash2} className="outlined" onClick={remove}>
            Remove
          </Button>
        )
      }
    >
      <Field label="Name">
        <input
          className="grow"
          aria-label="Name"
          data-autofocus
          required
          maxLength={200}
          value={label.name}
          onChange={({ target }) => change({ name: target.value })}
        />
      </Field>
      <Field
        label="Boxes cover"
        hint={
          label.extent === "whole"
            ? "Hidden parts are included, and the box goes on while the object is hidden, as in MOT17."
            : "Only what can be seen. A hidden object has no box."
        }
      >
        <Segments
          label="Boxes cover"
          value={label.extent}
          onChange={(extent) => change({ extent })}
          options={{ whole: "The whole object", visible: "What is visible" }}
        />
        <Check
          label="Clip at the picture's edge"
          checked={label.clipped}
          onChange={(clipped) => change({ clipped })}
        />
      </Field>
      <Field label="MOT class">
        <select
          aria-label="MOT class"
          value={label.motClass ?? ""}
          onChange={({ target }) => change({ motClass: Number(target.value) || null })}
        >
          <option value="">Automatic: {automatic}</option>
          {[...classes].map((number) => (
            <option key={number} value={number}>
              {number} · {motClassName(number)}
            </option>
          ))}
        </select>
      </Field>
      <Field
        label="Attributes"
        hint={isRemoving && "A removed attribute takes its values with it. Undo brings them back."}
      >
        {label.attributes.map((attribute, index) => (
          <AttributeRow
            key={index}
            attribute={attribute}
            onChange={(changed) =>
              change({
                attributes: changed
                  ? label.attributes.with(index, changed)
                  : label.attributes.toSpliced(index, 1),
              })
            }
          />
        ))}
        <Button
          icon={Plus}
          className="outlined"
          onClick={() =>
            change({
              attributes: [
                ...label.attributes,
                { name: "", type: "choice", choices: [], changesOverTime: false },
              ],
            })
          }
        >
          Add an attribute
        </Button>
      </Field>
    </Dialog>
  );
}

function AttributeRow({
  attribute,
  onChange,
}: {
  attribute: EditedAttribute;
  onChange: (attribute: EditedAttribute | null) => void;
}) {
  const change = (fields: Partial<Attribute>) => onChange({ ...attribute, ...fields });
  return (
    <div className="attribute row">
      <input
        className="grow"
        aria-label="Attribute name"
        placeholder="Name"
        required
        value={attribute.name}
        onChange={({ target }) => change({ name: target.value })}
      />
      <select
        aria-label="Attribute type"
        value={attribute.type}
        onChange={({ target }) => change({ type: target.value as Attribute["type"] })}
      >
        {Object.entries(ATTRIBUTE_TYPES).map(([type, title]) => (
          <option key={type} value={type}>
            {title}
          </option>
        ))}
      </select>
      <Check
        label="Changes over time"
        checked={attribute.changesOverTime}
        onChange={(changesOverTime) => change({ changesOverTime })}
      />
      <Button icon={Trash2} title="Remove the attribute and its values" onClick={() => onChange(null)} />
      {attribute.type === "choice" && (
        <input
          className="full"
          aria-label="Choices"
          placeholder="Choices, with commas between"
          required
          value={attribute.choices.join(",")}
          onChange={({ target }) => change({ choices: target.value.split(",") })}
        />
      )}
    </div>
  );
}
