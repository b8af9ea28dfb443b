// Generals as cards: on offer, in piles, and as the two halves of a seat.

/** @import {GeneralPile, Rule, SeatView, Term} from "../protocol.ts" */
/** @import {Child, Props, Tree} from "../dom.js" */
import { inColor, portrait, startingHealth } from "../art.js";
import { h } from "../dom.js";
import { ruleOf } from "../state.js";
import { paragraphs, tip } from "../tips.js";
import { say, t } from "../words.js";

/** @typedef {{term: Term | null, isHidden: boolean}} SeatGeneral Its term is null if the viewer doesn't know it. */

const faceDownLabel = () => t("A face-down general", "暗将");

/** Empty for a seat with one general that lies face up. @type {(seat: SeatView) => SeatGeneral[]} */
export function pairOf({ general, deputy, hidden = [] }) {
  if (!deputy && !hidden.length) return [];
  /** A stand-in has no rule. @type {(term: Term | null | undefined, position: string) => SeatGeneral} */
  const at = (term, position) => ({ term: term?.rule ? term : null, isHidden: hidden.includes(position) });
  const hasDeputy = deputy || hidden.includes("deputy");
  return hasDeputy ? [at(general, "main"), at(deputy, "deputy")] : [at(general, "main")];
}

/** @type {(pair: SeatGeneral[]) => Tree} */
export function pairPortrait(pair) {
  const halves = pair.map(({ term, isHidden }) =>
    h(
      "span.half",
      { class: [isHidden && "is-hidden", !term && "unknown"], ...inColor(isHidden ? ruleOf(term)?.color : null) },
      term && portrait(term.name, ruleOf(term)),
    ),
  );
  return h("span.pair", {}, halves);
}

/** A line for each general. @type {(pair: SeatGeneral[]) => Tree} */
export function pairNames(pair) {
  const names = pair.map(({ term, isHidden }) => {
    const name = term ? say(term.name) : t("Hidden", "暗将");
    return h("span", { class: isHidden && "is-hidden" }, isHidden && term ? t(`(${name})`, `（${name}）`) : name);
  });
  return h("b.name.names", {}, names);
}

/** Its portrait, name, title, kingdom and health. @type {(term: Term, rule: Rule) => Tree} */
const head = (term, rule) =>
  h(
    "span.head",
    {},
    portrait(term.name, rule),
    h("b.name", {}, say(term.name), rule.title && h("span.title", {}, say(rule.title))),
    h("small", {}, say(rule.facts[0])),
    startingHealth(rule),
  );

/** A general with the rules of its skills. @type {(term: Term, rule: Rule, props: Props) => Tree} */
export const generalCard = (term, rule, props) =>
  h(
    "button.option.candidate",
    { ...props, ...inColor(rule.color), ...tip(term.rule) },
    head(term, rule),
    h("span.text", {}, paragraphs(rule)),
  );

/** A small card with the names of its skills, or its back. It is a button if it has `onclick`. @type {(term: Term | null, props?: Props) => Tree} */
export function generalTile(term, props = {}) {
  const tag = props.onclick ? "button.option" : "span";
  const rule = ruleOf(term);
  if (!term || !rule) {
    const label = term ? say(term.name) : faceDownLabel();
    return h(`${tag}.candidate.tile.back`, props, h("span.name", {}, label));
  }
  return h(
    `${tag}.candidate.tile`,
    { tabindex: 0, ...props, ...inColor(rule.color), ...tip(term.rule) },
    head(term, rule),
    h("span.text", {}, rule.skills.map(({ name }) => say(name)).join(" · ")),
  );
}

/** @type {(holder: {general_piles?: GeneralPile[]}) => GeneralPile[]} */
export const generalPiles = ({ general_piles = [] }) => general_piles.filter(({ generals }) => generals.length > 0);

/** A pile laid out as cards. @type {(pile: GeneralPile) => Tree} */
export const generalRow = ({ id, name, generals }) =>
  h(
    "figure.generals",
    { key: id, "data-pile": id },
    h("figcaption", {}, say(name)),
    h(
      "div.tiles",
      {},
      generals.map((term) => generalTile(term)),
    ),
  );

/** A pile as names, after its title. @type {(pile: GeneralPile, title?: string) => Child} */
export function generalList({ id, name, generals }, title = say(name)) {
  const names = generals.map((term) =>
    term
      ? h("span.general", { tabindex: 0, ...inColor(ruleOf(term)?.color), ...tip(term.rule) }, say(term.name))
      : h("span.general.back", { role: "img", "aria-label": faceDownLabel() }),
  );
  return h("li.chip.line-up", { "data-pile": id }, h("span", {}, title), names);
}
