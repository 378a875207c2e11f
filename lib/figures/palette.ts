import { interpolateViridis } from "d3-scale-chromatic";

export const UNLABELLED_COLOUR = "#98a1ad";
export const RISING_COLOUR = "#d9662b";
export const FALLING_COLOUR = "#3b82c4";

/** Viridis, without the ends that vanish on a dark or a white page. */
export const timeColour = (share: number): string => interpolateViridis(0.18 + 0.76 * share);

/** A label's one colour, by its position among `count`. */
export const levelColour = (level: number, count: number): string =>
  level < 0 ? UNLABELLED_COLOUR : timeColour(level / Math.max(count - 1, 1));
