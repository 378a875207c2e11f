import { interpolateViridis, schemeTableau10 } from "d3-scale-chromatic";

export const UNLABELLED_COLOUR = "#98a1ad";
export const RISING_COLOUR = "#d9662b";
export const FALLING_COLOUR = "#3b82c4";

/** Viridis, without the ends that vanish on a dark or a white page. */
export const timeColour = (share: number): string => interpolateViridis(0.18 + 0.76 * share);

/** A label's one colour, by its position among `count`. */
export const levelColour = (level: number, count: number): string =>
  level < 0 ? UNLABELLED_COLOUR : timeColour(level / Math.max(count - 1, 1));

// Okabe and Ito's colour-blind-safe set comes first, without its black and yellow.
const CATEGORY_COLOURS = [
  ...["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#7b52ab", "#8c6d31", "#b5bd22", "#17becf"],
  ...schemeTableau10,
];

/** The colour of a category that has no order. */
export const categoryColour = (category: number): string =>
  category < 0 ? UNLABELLED_COLOUR : CATEGORY_COLOURS[category % CATEGORY_COLOURS.length];
