const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const DAY_MILLISECONDS = 86_400_000;

type FieldOrder = "ymd" | "dmy" | "mdy";

/** Days since 1970 when the label is a date with its fields in this order. */
function dayOf(label: string, order: FieldOrder): number | undefined {
  const [, date, hours = 0, minutes = 0, half] =
    /^(.*?)(?:[ t]+(\d{1,2}):(\d\d)(?::[\d.]+)? ?([ap]m)?(?:z|[+-]\d\d:?\d\d)?)?$/.exec(label.toLowerCase()) ?? [];
  const fields = /^(\d{4})(\d\d)(\d\d)$/.exec(date)?.slice(1) ?? date?.split(/[-/.,\s]+/);
  if (fields?.length !== 3) return undefined;
  const [yearText, monthText, dayText] = [..."ymd"].map((field) => fields[order.indexOf(field)]);
  if (!(order === "ymd" ? /^\d{4}$/ : /^(\d\d){1,2}$/).test(yearText)) return undefined;
  const year = Number(yearText) + (yearText.length === 2 ? 2000 : 0);
  const month = /^\d/.test(monthText) ? Number(monthText) - 1 : MONTHS.indexOf(monthText.slice(0, 3));
  const day = Number(dayText.replace(/(st|nd|rd|th)$/, ""));
  const midnight = new Date(Date.UTC(year, month, day));
  if (midnight.getUTCMonth() !== month || midnight.getUTCDate() !== day || year < 1900 || year > 2200) return undefined;
  const hour = half ? (Number(hours) % 12) + (half === "pm" ? 12 : 0) : Number(hours);
  return midnight.getTime() / DAY_MILLISECONDS + (hour + Number(minutes) / 60) / 24;
}

/** Every way to read all the labels as dates, each in days since the earliest. 01/02/2024 has two. */
export function dateReadings(labels: string[]): number[][] {
  return (["ymd", "dmy", "mdy"] as const)
    .filter((order) => dayOf(labels[0] ?? "", order) !== undefined)
    .map((order) => labels.map((label) => dayOf(label, order)))
    .filter((days) => days.every((day) => day !== undefined))
    .map((days) => {
      const earliest = days.reduce((a, b) => Math.min(a, b));
      return days.map((day) => day - earliest);
    });
}
