const LONGEST_QUOTE = 60;

export const quote = (text: string): string =>
  `"${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text}"`;

/** The first few of `items` in quotes, and how many more there are. */
export function quoteSome(items: readonly string[], most = 3): string {
  const shown = items.slice(0, most).map(quote).join(", ");
  return items.length > most ? `${shown} and ${grouped(items.length - most)} more` : shown;
}

// Not toLocaleString: its first call loads locale data, which takes longer than a small analysis.
export const grouped = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ",");

export const counted = (count: number, noun: string): string => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

export const significant = (value: number, digits = 3): string => String(Number(value.toPrecision(digits)));

export const kebabCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

export const snakeCase = (name: string): string => kebabCase(name).replaceAll("-", "_");

/** A number's text with a real minus sign. */
export const withMinus = (number: string): string => number.replace(/^-(?=[0.]+$)/, "").replace(/^-/, "−");

/** To two places. */
export const signed = (value: number): string => withMinus(value.toFixed(2));
