/** Okabe and Ito's colour-blind-safe hues, lightened, then others; ordered so that neighbouring IDs differ most. */
const ID_COLOURS = [
  "#ffb000",
  "#56b4e9",
  "#2fd6a3",
  "#f583c8",
  "#f0e442",
  "#9d8cff",
  "#ff7a45",
  "#b8f0ff",
  "#a6d84f",
  "#ffd0c0",
  "#3fc1c9",
  "#d9b3ff",
  "#ff8095",
];

export const colourOf = (id: number): string => ID_COLOURS[(id + ID_COLOURS.length - 1) % ID_COLOURS.length]!;
