// The page's own words. The session sends them in the reader's language, from runtime/protocol/page_texts.py.

/** @type {Record<string, string>} */
let labels = {};
let numbers = new Intl.NumberFormat("en");
let dates = new Intl.DateTimeFormat("en");

/** True if the words differ from those in use. */
export function setLanguage(frame) {
  const tag = frame.language === "pseudo" ? "en" : frame.language.replaceAll("_", "-");
  const isNew = JSON.stringify(frame.labels) !== JSON.stringify(labels);
  labels = frame.labels;
  // The game's own sentences have Western digits in every language.
  numbers = new Intl.NumberFormat(tag, { maximumFractionDigits: 1, numberingSystem: "latn" });
  dates = new Intl.DateTimeFormat(tag, { dateStyle: "medium", timeStyle: "short", numberingSystem: "latn" });
  Object.assign(document.documentElement, { lang: tag, dir: frame.direction });
  return isNew;
}

/** A label, with its gaps filled. */
export function t(name, gaps = {}) {
  const filled = (_, gap) => (typeof gaps[gap] === "number" ? number(gaps[gap]) : gaps[gap]);
  return (labels[name] ?? "").replace(/\{(\w+)\}/g, filled);
}

export const number = (value) => numbers.format(value);
export const signed = (value) => `${value < 0 ? "−" : "+"}${number(Math.abs(value))}`;
export const date = (seconds) => dates.format(seconds * 1000);
export const duration = (hours) => (hours < 1 ? t("MINUTES", { n: Math.round(hours * 60) }) : t("HOURS", { n: hours }));

export function weekdays(days) {
  const names = {
    Mon: t("MON"),
    Tue: t("TUE"),
    Wed: t("WED"),
    Thu: t("THU"),
    Fri: t("FRI"),
    Sat: t("SAT"),
    Sun: t("SUN"),
  };
  return days.length % 7 ? days.map((day) => names[day]).join(" ") : t("EVERY_DAY");
}

export function timeOfDay(hour) {
  const minutes = Math.round(hour * 60);
  return [Math.floor(minutes / 60) % 24, minutes % 60].map((part) => String(part).padStart(2, "0")).join(":");
}
