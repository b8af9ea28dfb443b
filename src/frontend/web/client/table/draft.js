// An answer in the making. It knows no rules: only the question's offers, and what the table says may come next.

/** @import {ClientMessage, Next, Offer, Question, Selection, Text} from "../protocol.ts" */

/** @type {Next} */
const NOTHING = { cards: [], targets: [], target_count: { min: 0, max: 0 }, complete: false, note: null };

/** @type {(choice: Selection) => string} */
const idOf = ({ offer, option, cards, targets }) => JSON.stringify([offer, option ?? null, cards, targets]);

/** Whether taking the offer is the whole answer. @type {(offer: Offer) => boolean} */
const isOutright = ({ next, options, pool }) =>
  next.complete && !options.length && !pool.length && !next.targets.length;

/** Whether one of its options, a plain word, is the whole answer. @type {(offer: Offer) => boolean} */
export const isWordsOnly = ({ pool, picking, options }) =>
  !pool.length && picking === "free" && !options.some((it) => it.details.length);

export class Draft {
  /** @type {Selection | null} */
  choice = null;
  /** Why the last answer was refused, or what a hint says. @type {Text | null} */
  remark = null;
  isSent = false;
  /** The skill whose many offers are unfolded. @type {string | null} */
  openSkill = null;
  /** @type {Map<string, Next>} */
  #known = new Map();
  #send;

  /**
   * @param {Question} question
   * @param {(message: ClientMessage) => void} send
   */
  constructor(question, send) {
    this.question = question;
    this.#send = send;
    question.offers.forEach((offer) => this.#known.set(idOf(offer.start), offer.next));
    this.clear();
  }

  /** An only offer is taken from the start, unless it is a card to play or a skill to use at will. */
  get isForced() {
    const [first, second] = this.question.offers;
    if (!first || second || isOutright(first) || first.start.cards.length) return false;
    return this.question.topic !== "play" || first.picking === "whole" || first.kind === "choose";
  }

  get offer() {
    return this.choice && this.question.offers[this.choice.offer];
  }

  get needsOption() {
    return Boolean(this.offer?.options.length) && this.choice?.option == null;
  }

  /** Null until an offer is taken and the table has said. @returns {Next | null} */
  get next() {
    const { choice, offer } = this;
    if (!choice || !offer) return null;
    if (this.needsOption) return NOTHING;
    if (offer.picking !== "free") return this.#known.get(idOf(choice)) ?? null;
    const count = choice.cards.length;
    const cards = count < offer.cards.max ? offer.pool.filter((key) => !choice.cards.includes(key)) : [];
    return { ...NOTHING, cards, complete: count >= offer.cards.min && count <= offer.cards.max };
  }

  get isBusy() {
    return this.isSent || (this.choice !== null && this.next === null);
  }

  get isUntouched() {
    return !this.choice || (this.isForced && idOf(this.choice) === idOf(this.question.offers[0].start));
  }

  clear() {
    this.#set(this.isForced ? this.question.offers[0].start : null);
  }

  /** @param {Selection | null} choice */
  #set(choice) {
    if (this.isSent) return;
    [this.choice, this.remark] = [choice, null];
    if (choice && !this.next) this.#send({ type: "select", question: this.question.id, ...choice });
  }

  /** @type {(choice: Selection, next: Next) => void} */
  learn(choice, next) {
    this.#known.set(idOf(choice), next);
  }

  /** @param {number} index */
  pickOffer(index) {
    const offer = this.question.offers[index];
    if (this.choice?.offer === index) return this.clear();
    this.openSkill = null;
    this.#set(offer.start);
    if (isOutright(offer)) this.confirm();
  }

  /** A plain word with nothing to follow it is answered at once. @param {string} option */
  pickOption(option) {
    const { offer } = this;
    if (!offer) return;
    this.#set({ ...offer.start, option });
    if (isWordsOnly(offer)) this.confirm();
  }

  /** The offer that a click on a card takes, with playing it as it is first; or -1. @param {number} key */
  offerFor(key) {
    const { offers } = this.question;
    /** @type {(offer: Offer) => boolean} */
    const begins = (offer) =>
      offer.start.cards.includes(key) || (offer.picking === "whole" ? offer.pool : offer.next.cards).includes(key);
    const plain = offers.findIndex((offer) => begins(offer) && ["play", "choose", "recast"].includes(offer.kind));
    if (plain >= 0) return plain;
    const conversions = offers.filter((offer) => begins(offer) && offer.kind === "convert" && offer.cards.max === 1);
    return conversions.length === 1 ? offers.indexOf(conversions[0]) : -1;
  }

  /** Whether the card can join the selection, or take the place of an only card. @param {number} key */
  #fits(key) {
    const { offer, choice } = this;
    if (!offer || !choice || this.needsOption) return false;
    if (offer.picking === "whole") return offer.pool.includes(key);
    const first =
      offer.picking === "free" ? offer.pool : this.#known.get(idOf({ ...choice, cards: [], targets: [] }))?.cards;
    return Boolean((offer.cards.max === 1 ? first : this.next?.cards)?.includes(key));
  }

  /** @param {number} key */
  allowsCard(key) {
    const maySwitch = !this.offer || this.offer.start.cards.length > 0;
    return this.#fits(key) || (maySwitch && this.offerFor(key) >= 0);
  }

  /** Picks a card, or puts it back with whatever depended on it. @param {number} key */
  toggleCard(key) {
    const { choice, offer } = this;
    if (choice && offer && choice.cards.includes(key)) {
      if (offer.start.cards.includes(key)) return this.clear();
      const { cards } = choice;
      const left = offer.picking === "stepwise" ? cards.slice(0, cards.indexOf(key)) : cards.filter((it) => it !== key);
      this.#set({ ...choice, cards: left, targets: [] });
    } else if (choice && offer && this.#fits(key)) {
      const isSingle = offer.cards.max === 1 && offer.picking !== "whole";
      this.#set({ ...choice, cards: isSingle ? [key] : [...choice.cards, key], targets: [] });
    } else if (this.allowsCard(key)) {
      const { start } = this.question.offers[this.offerFor(key)];
      this.#set(start.cards.includes(key) ? start : { ...start, cards: [...start.cards, key] });
    }
  }

  /** What may follow the cards, if one target is all that they take: another then replaces it. */
  get #singleTarget() {
    const next = this.choice && this.#known.get(idOf({ ...this.choice, targets: [] }));
    return next?.target_count.max === 1 ? next : null;
  }

  /** @param {number} seat */
  allowsTarget(seat) {
    return Boolean((this.#singleTarget ?? this.next)?.targets.includes(seat));
  }

  /** @param {number} seat */
  toggleTarget(seat) {
    const { choice } = this;
    if (!choice) return;
    const at = choice.targets.indexOf(seat);
    if (at >= 0) return this.#set({ ...choice, targets: choice.targets.slice(0, at) });
    const before = this.#singleTarget ?? this.next;
    if (!before?.targets.includes(seat)) return;
    const after = { ...choice, targets: this.#singleTarget ? [seat] : [...choice.targets, seat] };
    const { target_count } = before;
    if (after.targets.length >= target_count.max) this.learn(after, { ...NOTHING, target_count, complete: true });
    this.#set(after);
  }

  askHint() {
    if (!this.isSent) this.#send({ type: "hint", question: this.question.id });
  }

  /** @param {Selection | null} [hint] */
  follow(hint) {
    if (hint) return this.#set(hint);
    this.clear();
    const { en = "", zh = "" } = this.question.decline ?? {};
    this.remark = { en: `Hint: ${en}`, zh: `提示：${zh}` };
  }

  /** @param {ClientMessage} message */
  #finish(message) {
    if (!this.isSent) this.#send(message);
    this.isSent = true;
  }

  confirm() {
    if (this.choice && this.next?.complete)
      this.#finish({ type: "answer", question: this.question.id, ...this.choice });
  }

  /** @param {string} text */
  type(text) {
    this.#finish({ type: "answer_text", question: this.question.id, text });
  }

  decline() {
    if (this.question.decline) this.#finish({ type: "decline", question: this.question.id });
  }

  /** @param {Text} reason */
  refuse(reason) {
    this.isSent = false;
    if (this.isBusy) this.clear();
    this.remark = reason;
  }
}
