/** Hands the keys back to the stage, as after typing in a field. */
export const focusStage = (): void => document.querySelector<HTMLElement>("[data-surface=stage]")?.focus();
