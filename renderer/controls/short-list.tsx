import { useState, type ReactNode } from "react";
import { Button } from "./command-button.tsx";

const MORE = 50;

/** The first few of a list that may be long, and more on request. */
export function ShortList<Item>({
  label,
  items,
  few = 5,
  children,
}: {
  label: string;
  items: readonly Item[];
  few?: number;
  children: (item: Item) => ReactNode;
}) {
  const [shown, setShown] = useState(few);
  const rest = items.length - shown;
  return (
    <ul className="short-list" aria-label={label}>
      {items.slice(0, shown).map((item, index) => (
        <li key={index}>{children(item)}</li>
      ))}
      {rest > 0 && (
        <Button className="link" onClick={() => setShown(shown + MORE)}>
          {rest > MORE ? `${MORE} more of ${rest.toLocaleString("en")}` : `${rest} more`}
        </Button>
      )}
    </ul>
  );
}
