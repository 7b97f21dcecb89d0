import type { ReactNode } from "react";

/** Rounded down, so that 100% means all. */
export const percent = (share: number): string => `${Math.floor(share * 100)}%`;

export function Section({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ReactNode;
  children: ReactNode;
}) {
  return (
    <section className="quality-section" aria-label={title}>
      <header className="row spread">
        <h3>{title}</h3>
        {aside}
      </header>
      {children}
    </section>
  );
}

export function Meter({ title, done, total }: { title: string; done: number; total: number }) {
  return (
    <div className="meter">
      <div className="row spread">
        <span>{title}</span>
        <span className="quiet">
          {done.toLocaleString("en")} of {total.toLocaleString("en")} · {percent(done / Math.max(1, total))}
        </span>
      </div>
      <progress aria-label={title} value={done} max={Math.max(1, total)} />
    </div>
  );
}
