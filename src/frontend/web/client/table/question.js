// The open question: its prompt, the cards and options that lie beside it, and its buttons.

/** @import {Card, Offer, OfferOption, PoolCard, View} from "../protocol.ts" */
/** @import {Child, Props, Tree} from "../dom.js" */
/** @import {Draft} from "./draft.js" */
import { cardFace } from "../art.js";
import { button, h, lineForm } from "../dom.js";
import { redraw, ruleOf, state } from "../state.js";
import { paragraphs, tip } from "../tips.js";
import { say, t } from "../words.js";
import { isWordsOnly } from "./draft.js";
import { generalCard, generalList, generalPiles, generalTile } from "./generals.js";

const URGENT_MS = 5000;
const COUNTLESS = 100;
/** A skill with more offers than this has one button, which unfolds them. */
const MOST_UNFOLDED = 2;
/** More generals than this are offered as small cards, with the rules of the picked one below. */
const MOST_LARGE_CARDS = 5;

/** @type {(act: () => void) => () => void} */
export const editing = (act) => () => {
  act();
  redraw();
};

/** @type {(isPicked: boolean, isAllowed: boolean, act: () => void) => Props} */
export function pickable(isPicked, isAllowed, act) {
  const look = isPicked ? "picked" : isAllowed ? "lit" : "dim";
  return { class: look, "aria-pressed": isPicked, "aria-disabled": look === "dim", onclick: editing(act) };
}

/** @type {(draft: Draft, key: number, card?: Card | null, label?: string) => Tree} */
export function pickableCard(draft, key, card, label) {
  const at = draft.choice?.cards.indexOf(key) ?? -1;
  const props = pickable(at >= 0, draft.allowsCard(key), () => draft.toggleCard(key));
  const mark = at >= 0 && h("span.tick", {}, draft.offer?.ordered ? String(at + 1) : "✓");
  return cardFace(card, label ? { ...props, "aria-label": label } : props, mark);
}

/** @type {(view: View, card: PoolCard) => boolean} */
export const isInHand = (view, { place }) =>
  place?.zone === "hand" && place.seat === view.viewer && place.index != null;

/** Cards that aren't in the hand, each with where it lies. @type {(view: View, draft: Draft) => Child} */
function tray(view, draft) {
  /** @type {Record<string, string>} */
  const zones = { hand: t("hand", "手牌"), equipment: t("equipment", "装备区"), delayed: t("delayed", "判定区") };
  const cards = draft.question.cards.filter(
    (card) => !isInHand(view, card) && (draft.offer?.pool.includes(card.key) || draft.allowsCard(card.key)),
  );
  const figures = cards.map(({ key, card, label, place }) => {
    const { piles } = view.seats[place?.seat ?? -1] ?? view;
    const pile = piles.find(({ id }) => id === place?.pile);
    return h(
      "figure",
      { key },
      pickableCard(draft, key, card, say(label)),
      h("figcaption", {}, zones[place?.zone ?? ""] ?? say(pile?.name)),
    );
  });
  return cards.length > 0 && h("div.tray", {}, figures);
}

/** @type {(draft: Draft, option: OfferOption, areSmall: boolean) => Tree} */
function optionButton(draft, option, areSmall) {
  const rule = ruleOf(option);
  const props = pickable(draft.choice?.option === option.id, true, () => draft.pickOption(option.id));
  if (rule?.hp != null) return areSmall ? generalTile(option, props) : generalCard(option, rule, props);
  if (draft.question.topic === "general") return generalTile(option, props);
  return h(
    "button.button.option",
    { ...props, ...tip(option.rule) },
    say(option.name),
    option.details.map((it) => h("small", {}, say(it))),
  );
}

/** @type {(draft: Draft) => Child[]} */
function optionList(draft) {
  const { offer, choice, question } = draft;
  if (!offer?.options.length || offer.start.option != null) return [];
  const areSmall = question.topic === "general" && offer.options.length > MOST_LARGE_CARDS;
  const buttons = offer.options.map((option) => optionButton(draft, option, areSmall));
  const picked = ruleOf(offer.options.find(({ id }) => id === choice?.option));
  const advice = h("p.quiet", {}, t("Pick one to read its skills.", "点选武将可查看技能。"));
  return [h("div.options", {}, buttons), areSmall && h("div.chosen-rules", {}, picked ? paragraphs(picked) : advice)];
}

/** What is known of others' generals, which the panel may cover. @type {(view: View, draft: Draft) => Child} */
function othersGenerals(view, { question }) {
  if (question.topic !== "general") return null;
  const lists = view.seats
    .filter(({ seat }) => seat !== view.viewer)
    .flatMap((seat) =>
      generalPiles(seat)
        .filter(({ generals }) => generals.some(Boolean))
        .map((pile) => generalList(pile, `${say(seat.name)} · ${say(pile.name)}`)),
    );
  return lists.length > 0 && h("ul.others-generals", {}, lists);
}

/** Offers that a click on a card takes need no button. @type {(draft: Draft, offer: Offer, index: number) => Child} */
function offerButton(draft, offer, index) {
  const [card] = offer.start.cards;
  if (draft.isForced || (card !== undefined && draft.offerFor(card) === index)) return null;
  const { skill } = offer;
  const siblings = draft.question.offers.filter((other) => other.skill?.id === skill?.id);
  if (skill && siblings.length > MOST_UNFOLDED && draft.openSkill !== skill.id) {
    const props = { class: "offer", "aria-expanded": false, ...tip(skill.rule) };
    return (
      offer === siblings[0] &&
      button(
        `${say(skill.name)} …`,
        editing(() => (draft.openSkill = skill.id)),
        props,
      )
    );
  }
  const label = say(offer.label) || say(offer.skill?.name) || t("Choose", "选择");
  return button(
    label,
    editing(() => draft.pickOffer(index)),
    { class: "offer", "aria-pressed": draft.choice?.offer === index, ...tip(...offer.rules) },
  );
}

/** What to do next, in words. @type {(draft: Draft) => string} */
function guidance({ offer, choice, next, needsOption }) {
  if (!offer || !choice || !next || needsOption) return "";
  if (next.note) return say(next.note);
  /** @type {(count: number, bounds: {min: number, max: number}) => string} */
  const progress = (count, { min, max }) =>
    `${count} / ${min === max ? max : max >= COUNTLESS ? `${min}+` : `${min}–${max}`}`;
  const takesCards = offer.picking !== "whole" && offer.cards.max > offer.start.cards.length;
  return [
    offer.kind !== "choose" && offer.picking !== "whole" && say(offer.label),
    takesCards &&
      (offer.ordered ? t("cards, in order: ", "按顺序选牌：") : t("cards: ", "选牌：")) +
        progress(choice.cards.length, offer.cards),
    next.target_count.max > 0 && t("targets: ", "目标：") + progress(choice.targets.length, next.target_count),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @type {() => Child} */
export function timer() {
  if (!state.clock) return null;
  const left = Math.max(0, state.clock.until - performance.now());
  const props = { role: "timer", class: left < URGENT_MS && "urgent", vars: { left: left / (state.clock.limit || 1) } };
  return h("span.timer", props, String(Math.ceil(left / 1000)));
}

/** @type {(view: View, draft: Draft) => Tree} */
export function questionPanel(view, draft) {
  const { question, offer } = draft;
  const needsConfirm =
    !(offer && isWordsOnly(offer)) &&
    question.offers.some((it) => it.pool.length || it.options.length || it.next.targets.length);
  const offers = question.offers.map((it, index) => offerButton(draft, it, index));
  const typing = { placeholder: t("Or type it: 10 10 10 4", "或直接输入：10 10 10 4"), maxlength: 80 };
  return h(
    "section.question",
    { key: `question ${question.id}`, "data-id": question.id, "data-topic": question.topic, "aria-busy": draft.isBusy },
    h("h2", { role: "alert" }, h("span", tip(question.rule), say(question.prompt))),
    timer(),
    othersGenerals(view, draft),
    optionList(draft),
    tray(view, draft),
    Boolean(needsConfirm || draft.remark) &&
      h(
        "p.guidance",
        { role: "status", class: draft.remark ? "remark" : draft.next?.note && !draft.next.complete && "wrong" },
        say(draft.remark) || guidance(draft),
      ),
    needsConfirm && h("div.row.offers", {}, offers),
    h(
      "div.row",
      {},
      needsConfirm ? [] : offers,

      needsConfirm &&
        button(
          t("Confirm", "确定"),
          editing(() => draft.confirm()),
          { key: "confirm", class: "primary confirm", disabled: !draft.next?.complete, "aria-keyshortcuts": "c" },
        ),
      needsConfirm &&
        button(
          t("Reset", "重选"),
          editing(() => draft.clear()),
          { key: "reset", class: "reset", disabled: draft.isUntouched, "aria-keyshortcuts": "Escape" },
        ),
      question.decline &&
        button(
          say(question.decline),
          editing(() => draft.decline()),
          { key: "decline", class: "decline", "aria-keyshortcuts": "x" },
        ),
      button(t("Hint", "提示"), () => draft.askHint(), { key: "hint", class: "hint", "aria-keyshortcuts": "h" }),
      question.takes_text &&
        question.cards.length > 0 &&
        lineForm(typing, t("Play", "出牌"), (text) => editing(() => draft.type(text))()),
    ),
  );
}
