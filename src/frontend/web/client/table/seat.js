// A player: their general as a card, with all that lies before them.

/** @import {Badge, Card, Pile, SeatView, Term, View} from "../protocol.ts" */
/** @import {Child, Tree} from "../dom.js" */
/** @import {Draft} from "./draft.js" */
import { cardFace, corner, hitPoints, inColor, portrait, sign } from "../art.js";
import { h } from "../dom.js";
import { sitterName } from "../lobby/waiting.js";
import { ruleOf, state } from "../state.js";
import { tip } from "../tips.js";
import { cardLabel, say, t } from "../words.js";
import { generalList, generalPiles, pairNames, pairOf, pairPortrait } from "./generals.js";
import { pickable } from "./question.js";

/** @type {(card: Card, look: string) => Tree} */
const strip = (card, look) =>
  h(
    "li.strip",
    { class: look, "aria-label": cardLabel(card), tabindex: card.rule && 0, ...tip(card.rule) },
    look === "known" && card.name.en && sign("hand"),
    corner(card),
    card.name.en && h("span", {}, say(card.name)),
  );

/** @type {(badge: Badge) => Tree} */
export const badgeChip = (badge) => h("li.chip", tip(badge.rule), `${say(badge.name)} ${say(badge.value)}`.trim());

/** @type {(pile: Pile) => Tree} */
const pileChip = ({ name, count, cards }) =>
  h(
    "li.chip.pile",
    {},
    `${say(name)} ×${count}`,
    cards.map((card) => h("span", { title: cardLabel(card), ...tip(card.rule) }, corner(card))),
  );

/** @type {(view: View, seat: SeatView) => string} */
function distanceTo(view, { seat, life }) {
  const distance = life === "alive" && view.seats[view.viewer ?? -1]?.distances?.[seat];
  return distance ? t(`distance ${distance}`, `距离 ${distance}`) : "";
}

/** In Dou Dizhu, the last play or the word for it. @type {(seat: SeatView) => Child} */
export function lastPlay({ played, said }) {
  if (!played?.length && !said) return null;
  return h(
    "div.played",
    { key: "played" },
    h(
      "div.run",
      {},
      played.map((card) => cardFace(card)),
    ),
    said && h("span.said", {}, say(said)),
  );
}

/** Its generals and the skills that it has gained, or only skills if it has lost any. @type {(seat: SeatView) => (Term | null | undefined)[]} */
function termsWithRules({ general, deputy, skills, hidden_skills = [] }) {
  const held = [...skills, ...hidden_skills];
  const printed = [general, deputy].flatMap((term) => ruleOf(term)?.skills ?? []);
  const hasAll = printed.every(({ id }) => held.some((skill) => skill.id === id));
  const gained = held.filter(({ id }) => !printed.some((skill) => skill.id === id));
  return hasAll ? [general, deputy, ...gained] : held;
}

/** How a seat stands to the one at the bottom of the screen, if both have sides. @type {(seat: SeatView, nearest: SeatView) => "ally" | "enemy" | undefined} */
export function standing({ side }, nearest) {
  if (!side || !nearest.side) return undefined;
  return side.id === nearest.side.id ? "ally" : "enemy";
}

/** Its role, and its side unless the role or the kingdom tells that. @type {(seat: SeatView) => Child} */
export function roleTag({ role, side, kingdom }) {
  const sideName = side && side.id !== kingdom?.id && !role ? side.name : null;
  const name = role?.name ?? sideName;
  return name && h("span.role", { "data-role": role?.id, title: side && say(side.name) }, say(name));
}

/** `nearest` sits at the bottom of the screen. @type {(view: View, seat: SeatView, draft: Draft | null, nearest: SeatView) => Tree} */
export function seatCard(view, seat, draft, nearest) {
  const number = seat.seat;
  const at = draft?.choice?.targets.indexOf(number) ?? -1;
  const isAiming = draft !== null && Boolean(draft.choice?.targets.length || draft.next?.targets.length);
  const pick = isAiming ? pickable(at >= 0, draft.allowsTarget(number), () => draft.toggleTarget(number)) : {};
  const statuses = seat.badges.filter(({ kind }) => kind === "status").map(({ id }) => `is-${id}`);
  const isCurrent = view.current === number && !view.result;
  const isAwaited = !state.replay && number !== view.viewer && state.waitingFor.includes(number);
  const isNearest = seat === nearest;
  const knownHand = isNearest ? [] : seat.hand;
  // Until the nearest seat has cards, its generals lie in place of its hand.
  const lineUps = isNearest && !seat.hand_size && !view.round ? [] : generalPiles(seat);
  const isTeammate = standing(seat, nearest) === "ally" && !isNearest && nearest.seat === view.viewer;
  const name = say(seat.general?.name ?? seat.name);
  const pair = pairOf(seat);
  const score = seat.score != null && h("b.score", {}, t(`Score ${seat.score}`, `得分 ${seat.score}`));
  const face = h(
    "button.face",
    { ...pick, ...tip(...termsWithRules(seat).map((term) => term?.rule)) },
    pair.length ? pairPortrait(pair) : portrait(seat.general?.name ?? seat.role?.name ?? null, ruleOf(seat.general)),
    h(
      "span.top",
      {},
      h("span.number", {}, String(number + 1)),
      pair.length ? pairNames(pair) : h("b.name", { class: name.length > 10 && "long" }, name),
    ),
    h("span.tags", {}, roleTag(seat), seat.kingdom && h("span.kingdom", {}, say(seat.kingdom.name))),
    h(
      "span.bottom",
      {},
      seat.general && seat.hp != null && hitPoints(seat.hp, seat.max_hp ?? seat.hp),
      seat.hp == null && score,
      h(
        "span.held",
        { role: "img", "aria-label": t(`${seat.hand_size} in hand`, `${seat.hand_size} 张手牌`) },
        sign("hand"),
        String(seat.hand_size),
      ),
    ),
    seat.life !== "alive" && h("span.stamp", {}, seat.life === "dead" ? t("Dead", "阵亡") : t("Benched", "离场")),
    at >= 0 && h("span.tick", {}, String(at + 1)),
  );
  const status = isAwaited ? t("thinking…", "思考中…") : isAiming && distanceTo(view, seat);
  return h(
    "div.seat",
    {
      key: number,
      "data-seat": number,
      class: [seat.life, isCurrent && "current", standing(seat, nearest), ...statuses],
      "aria-current": isCurrent,
      ...inColor(seat.color),
    },
    isCurrent && h("span.turn", {}, `▾ ${say(view.phase?.name)}`),
    face,
    h(
      "span.sitter",
      {},
      isTeammate && h("b.teammate", {}, t("Ally", "友方")),
      h("span", {}, sitterName(state.lobby?.seats[number])),
      status && h("i", {}, status),
    ),
    h(
      "ul.belongings",
      { "data-empty": t("No equipment", "没有装备") },
      seat.equipment.map((card) => strip(card, "equipment")),
      seat.delayed.map((card) => strip(card, "delayed")),
      seat.hp != null && score && h("li.chip", {}, score),
      seat.badges.map(badgeChip),
      seat.piles.filter(({ count }) => count > 0).map(pileChip),
      lineUps.map((pile) => generalList(pile)),
      knownHand.map((card) => strip(card, "known")),
    ),
  );
}
