// What the browser keeps: preferences, and the tokens that lead back to seats. Storage may be turned off.

/** @typedef {"localStorage" | "sessionStorage"} Shelf */

/** @type {(shelf: Shelf, key: string) => string | null} */
export function recall(shelf, key) {
  try {
    return window[shelf].getItem(`sgs.${key}`);
  } catch {
    return null;
  }
}

/** Null forgets it. @type {(shelf: Shelf, key: string, value: string | null) => void} */
export function keep(shelf, key, value) {
  try {
    if (value === null) window[shelf].removeItem(`sgs.${key}`);
    else window[shelf].setItem(`sgs.${key}`, value);
  } catch {
    // It then lasts only as long as the page.
  }
}

export const preferences = {
  lang: recall("localStorage", "lang") ?? (navigator.language.startsWith("zh") ? "zh" : "en"),
  speed: recall("localStorage", "speed") ?? "normal",
  name: recall("localStorage", "name") ?? "",
};

/** @type {(key: keyof typeof preferences, value: string) => void} */
export function prefer(key, value) {
  preferences[key] = value;
  keep("localStorage", key, value);
}

/** How many times longer than usual things take. */
export const slowness = () => ({ slow: 1.7, fast: 0.5, instant: 0 })[preferences.speed] ?? 1;
