import { INK } from "./theme.ts";

export const Logo = () => (
  <svg className="logo" viewBox="0 0 16 16" fill="none" strokeWidth="1.5" aria-hidden>
    <rect x="1" y="1" width="8" height="10" rx="1.5" stroke={INK.accent} />
    <rect x="7" y="5" width="8" height="10" rx="1.5" stroke={INK.warn} />
  </svg>
);
