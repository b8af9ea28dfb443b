// Cards, portraits and their signs.

/** @import {Card, Rule, Text} from "./protocol.ts" */
/** @import {Child, Props, Tree} from "./dom.js" */
import { h } from "./dom.js";
import { tip } from "./tips.js";
import { cardLabel, say, t } from "./words.js";

/** @typedef {Pick<Card, "id" | "name" | "corner"> & Partial<Card>} Face A card, or a decoration drawn as one. */

/** @type {Record<string, string>} */
const SIGNS = {
  spade: "M12 1C9 6 2 9 2 14c0 5 6 6 9 2-.3 3-1 5-3 7h8c-2-2-2.7-4-3-7 3 4 9 3 9-2 0-5-7-8-10-13z",
  heart: "M12 22C9 17 1 13 1 7.5 1 2 9 0 12 7c3-7 11-5 11 .5C23 13 15 17 12 22z",
  club: "M12 1a5 5 0 0 0-3.5 8.6A5 5 0 1 0 11 16c-.3 3-1 5-3 7h8c-2-2-2.7-4-3-7a5 5 0 1 0 2.5-6.4A5 5 0 0 0 12 1z",
  diamond: "M12 0q4 7 9.5 12Q16 17 12 24 8 17 2.5 12 8 7 12 0z",
  hp: "M14 1C6 2 3 8 3 14a9 9 0 0 0 18 0c0-5-4-7-7-8-1-1-1-3 0-5z",
  shield: "M12 1l10 3v8c0 5-4 9-10 11C6 21 2 17 2 12V4z",
  hand: "M9 2h11a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H9a2 2 0 0 1-2-2V4a2 2 0 0 1 2-2zM5 6v13a3 3 0 0 0 3 3h9v2H6a4 4 0 0 1-4-4V6z",
};
const MOST_BEADS = 5;
const HANZI = /\p{Script=Han}/u;

/** @type {(name: string) => Tree} */
export const sign = (name) =>
  h("svg.sign", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: SIGNS[name] }));

/** @type {Record<string, number>} */
const HUES = { basic: 345, trick: 195, delayed_trick: 255 };
const EQUIPMENT_HUE = 105;

/** Each type of card has its range of tints, and each kind its own place in that. @type {(card: Face) => number} */
const hue = ({ id, type = "basic" }) =>
  (HUES[type ?? ""] ?? EQUIPMENT_HUE) + [...id].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 59, 7);

/** A name in large brush-like characters, or its initial. @type {(name: Text) => Tree} */
function lettering({ zh }) {
  const letters = HANZI.test(zh) ? [...zh].slice(0, 6) : [...zh].slice(0, 1);
  return h("span.lettering", { "aria-hidden": true, lang: "zh-Hans", "data-length": letters.length }, letters.join(""));
}

/** @type {(card: Face) => Tree} */
export function corner(card) {
  const suit = card.suit && Object.hasOwn(SIGNS, card.suit) && sign(card.suit);
  const rank = suit ? card.corner.replace(/[♠♥♣♦]/u, "") : (!card.name.en && say(card.name)) || card.corner;
  return h(
    "span.corner",
    { class: [card.color === "red" && "red", (rank.length > 2 || HANZI.test(rank)) && "long"] },
    h("b", {}, rank),
    suit,
  );
}

/** @type {(card: Face) => string} */
function typeName({ type = "" }) {
  const names = {
    basic: "基本",
    trick: "锦囊",
    delayed: "延时锦囊",
    weapon: "武器",
    armor: "防具",
    horse: "坐骑",
    treasure: "宝物",
  };
  return Object.entries(names).findLast(([word]) => type?.includes(word))?.[1] ?? "";
}

/** Face down without a card, and a button if it has `onclick`. @type {(card?: Face | null, props?: Props, ...more: Child[]) => Tree} */
export function cardFace(card, props = {}, ...more) {
  const [tag, role] = props.onclick ? ["button", null] : ["span", "img"];
  if (!card)
    return h(`${tag}.card.back`, { role, "aria-label": t("A face-down card", "背面朝上的牌"), ...props }, more);
  const all = { role, "aria-label": cardLabel(card), vars: { hue: hue(card) }, ...tip(card.rule), ...props };
  if (!card.name.en) {
    const mark = card.suit ? sign(card.suit) : card.name.zh ? "★" : card.corner;
    const pip = h("span.pip", { class: [card.color === "red" && "red", mark === card.corner && "faint"] }, mark);
    return h(`${tag}.card.playing`, all, corner(card), pip, more);
  }
  const caption = t(card.name.en, HANZI.test(card.name.zh) && card.name.zh.length <= 6 ? typeName(card) : card.name.zh);
  return h(
    `${tag}.card`,
    all,
    corner(card),
    lettering(card.name),
    h("span.caption", { class: /\S{8}/.test(caption) && "long" }, caption),
    more,
  );
}

/** @type {(hp: number, most: number) => Tree} */
export function hitPoints(hp, most) {
  const length = most > MOST_BEADS ? 1 : Math.max(most, 0);
  const beads = Array.from({ length }, (_, index) => h("span", { class: index >= hp && "lost" }, sign("hp")));
  const level = hp <= 1 && hp < most ? "low" : hp * 2 <= most && "half";
  return h("span.hp", { class: level }, beads, h("b", {}, `${hp}/${most}`));
}

/** What a general brings to a pair, which may end in a half. @type {(count: number) => Tree} */
function heartPoints(count) {
  const length = count > MOST_BEADS ? 1 : Math.ceil(count);
  const beads = Array.from({ length }, (_, index) => h("span", { class: index + 1 > count && "halved" }, sign("hp")));
  return h("span.hp", {}, beads, h("b", {}, String(count)));
}

/** What a general starts with. @type {(rule: Rule) => Child} */
export function startingHealth({ hp, max_hp, hearts, shield }) {
  if (hp == null) return null;
  const label = t(`${shield} shield`, `${shield}护甲`);
  return h(
    "span.health",
    {},
    hearts == null ? hitPoints(hp, max_hp ?? hp) : heartPoints(hearts),
    shield != null && h("span.shield", { role: "img", "aria-label": label }, sign("shield"), String(shield)),
  );
}

/** A general's picture: the mod's image, or their name over hills. @type {(name: Text | null, rule?: Rule) => Tree} */
export function portrait(name, rule) {
  const image = rule?.image?.startsWith("/images/") && h("img", { src: rule.image, alt: "", draggable: "false" });
  return h("span.portrait", {}, image || (name && lettering(name)));
}

/** @type {(color?: string | null) => {vars: {kingdom: string | null}}} */
export const inColor = (color) => ({ vars: { kingdom: color && /^#[\da-f]{3,8}$/i.test(color) ? color : null } });
