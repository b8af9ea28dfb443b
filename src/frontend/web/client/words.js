// English and Chinese.

/** @import {Card, Text} from "./protocol.ts" */
import { preferences } from "./storage.js";

/** @type {(en: string, zh: string) => string} */
export const t = (en, zh) => (preferences.lang === "zh" ? zh : en);

/** @type {(words?: Text | null) => string} */
export const say = (words) => (words ? t(words.en, words.zh) : "");

/** @type {(card: Pick<Card, "name" | "corner">) => string} */
export const cardLabel = (card) => `${say(card.name)} ${card.corner}`.trim();

/** Whether every word of a search is in one of the texts, in either language. @type {(search: string, texts: Text[]) => boolean} */
export function matches(search, texts) {
  const all = texts.map(({ en, zh }) => `${en} ${zh}`.toLowerCase()).join(" ");
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => all.includes(word));
}
