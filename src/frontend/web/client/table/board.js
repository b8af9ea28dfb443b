// The seats round the table, what lies in its middle, and the viewer's own place.

/** @import {Event, GeneralPile, Pile, SeatView, Term, View} from "../protocol.ts" */
/** @import {Child, Tree} from "../dom.js" */
/** @import {Draft} from "./draft.js" */
import { cardFace } from "../art.js";
import { h } from "../dom.js";
import { state } from "../state.js";
import { tip } from "../tips.js";
import { say, t } from "../words.js";
import { generalPiles, generalRow } from "./generals.js";
import { isInHand, pickableCard } from "./question.js";
import { badgeChip, lastPlay, seatCard } from "./seat.js";

const SHOWN_KINDS = ["use", "response", "judgement", "show", "pindian"];
const MOST_SHOWN = 5;
/** How many sit at each side, by the number of other players. The rest sit opposite. */
const AT_EACH_SIDE = [0, 0, 1, 1, 1, 1, 1, 1, 2, 2];

/** @type {(pile: Pile) => Tree} */
function pileFigure({ id, name, count, cards }) {
  const isSpread = id !== "discard_pile" && id !== "draw_pile" && cards.length > 0;
  const unseen = count > cards.length && cardFace(null);
  const top = count ? cardFace(id === "discard_pile" ? cards.at(-1) : null) : h("span.card.empty");
  return h(
    "figure.heap",
    { "data-pile": id },
    h("div.run", {}, isSpread ? [...cards.map((card) => cardFace(card)), unseen] : top),
    h("figcaption", {}, `${say(name)} `, h("b", {}, String(count))),
  );
}

/** The cards last shown in this turn, each with who showed it. @type {(view: View, log: Event[], first: number) => Tree[]} */
function shownCards(view, log, first) {
  const start = log.findLastIndex(({ weight }) => weight !== "line") + 1;
  const figures = log.slice(start).flatMap((event, index) => {
    if (!SHOWN_KINDS.includes(event.kind)) return [];
    const who = view.seats[(["use", "response"].includes(event.kind) ? event.source : event.targets[0]) ?? -1];
    /** @type {Record<string, string>} */
    const captions = { judgement: t("judgement", "判定"), pindian: t("pindian", "拼点") };
    const caption = captions[event.kind] ?? say(who?.name);
    return event.cards.map((card, part) =>
      h("figure", { key: `${first + start + index} ${part}` }, cardFace(card), h("figcaption", {}, caption)),
    );
  });
  const isSpread = view.table.length > 2 || !figures.length;
  return isSpread
    ? view.table.map((card) => h("figure", {}, cardFace(card), h("figcaption")))
    : figures.slice(-MOST_SHOWN);
}

/** @type {(view: View, log: Event[], first: number, draft: Draft | null) => Tree} */
function middle(view, log, first, draft) {
  // A question about generals lays them out itself.
  const generals = draft?.question.topic === "general" ? [] : generalPiles(view);
  const hasCards = view.round > 0 || !generalPiles(view).length;
  return h(
    "div.middle",
    {},
    h(
      "ul.facts",
      {},
      view.mode && h("li.chip", tip(view.mode.rule), say(view.mode.name)),
      view.round_label && h("li.chip", {}, say(view.round_label)),
      view.badges.map(badgeChip),
    ),
    generals.map(generalRow),
    hasCards &&
      h(
        "div.spread",
        {},
        h("div.heaps", {}, view.piles.map(pileFigure)),
        h("div.shown", {}, shownCards(view, log, first)),
      ),
    h("p.latest", {}, say(log.at(-1)?.line)),
  );
}

/** Whether the open question lays out all of a pile itself. @type {(pile: GeneralPile, draft: Draft | null) => boolean} */
const isOnOffer = ({ generals }, draft) =>
  generals.every((general) => draft?.offer?.options.some(({ rule }) => rule === general?.rule));

/** @type {(view: View, seat: SeatView, draft: Draft | null) => Tree} */
function hand(view, seat, draft) {
  const pool = draft?.question.cards.filter((card) => isInHand(view, card)) ?? [];
  const cards = seat.hand.map((card, index) => {
    const key = pool.find(({ place }) => place?.index === index)?.key;
    if (draft && key !== undefined) return pickableCard(draft, key, card);
    return cardFace(card, { class: pool.length > 0 && "dim", tabindex: card.rule && 0 });
  });
  const hidden = Array.from({ length: Math.min(seat.hand_size - cards.length, 20) }, () => cardFace(null));
  return h(
    "div.hand",
    { role: "group", "aria-label": t("Hand", "手牌"), class: cards.length > 10 && "large" },
    cards,
    hidden,
    !seat.hand_size &&
      !view.round &&
      generalPiles(seat)
        .filter((pile) => !isOnOffer(pile, draft))
        .map(generalRow),
  );
}

/** Those that work, and then those of hidden generals. @type {(seat: SeatView) => Tree[]} */
function skillChips({ skills, hidden_skills = [] }) {
  /** @type {(skill: Term, isHidden: boolean) => Tree} */
  const chip = ({ name, rule }, isHidden) =>
    h(
      "li.chip.skill",
      { class: isHidden && "is-hidden", tabindex: 0, ...tip(rule) },
      say(name),
      isHidden && h("small", {}, t(" hidden", " 暗置")),
    );
  return [...skills.map((skill) => chip(skill, false)), ...hidden_skills.map((skill) => chip(skill, true))];
}

/** `first` numbers the log's first event. @type {(view: View, log: Event[], first: number, draft: Draft | null, controls: Child) => Tree} */
export function board(view, log, first, draft, controls) {
  const order = view.order.length ? view.order : view.seats.map(({ seat }) => seat);
  const at = Math.max(0, order.indexOf(view.viewer ?? state.seat ?? -1));
  const [own, ...others] = [...order.slice(at), ...order.slice(0, at)].map((number) => view.seats[number]);
  const places = others.map((seat) =>
    h("div.place", { key: seat.seat }, seatCard(view, seat, draft, own), lastPlay(seat)),
  );
  const side = AT_EACH_SIDE[others.length] ?? 2;
  const range = own.range != null && own.general && h("li.chip", {}, t(`range ${own.range}`, `攻击范围 ${own.range}`));
  return h(
    "div.board",
    { "data-others": others.length, "data-game": view.game },
    h(
      "div.ring",
      {},
      h("div.right", {}, places.slice(0, side)),
      h("div.opposite", {}, places.slice(side, places.length - side)),
      h("div.left", {}, places.slice(places.length - side)),
      middle(view, log, first, draft),
    ),
    h("div.controls", {}, lastPlay(own), controls),
    h(
      "div.own",
      {},
      seatCard(view, own, draft, own),
      h("ul.skills", {}, skillChips(own), range),
      hand(view, own, draft),
    ),
  );
}
