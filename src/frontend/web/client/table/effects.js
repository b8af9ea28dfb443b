// Brief animation over the table. The state never waits for it.

/** @import {Event, Place} from "../protocol.ts" */
/** @import {Tree} from "../dom.js" */
/** @typedef {{x: number, y: number}} Point */
import { cardFace } from "../art.js";
import { build, byId, h } from "../dom.js";
import { slowness } from "../storage.js";
import { say } from "../words.js";

const MOST_EVENTS = 8;
const MOST_FLYING = 4;
const MOST_AT_ONCE = 40;
const STAGGER_MS = 110;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {(seat?: number | null) => Element | null} */
const seatAt = (seat) => document.querySelector(`[data-seat="${seat}"] .face`);

/** @type {(element: Element | null) => Point | null} */
function centre(element) {
  const box = element?.getBoundingClientRect();
  return box?.width ? { x: box.x + box.width / 2, y: box.y + box.height / 2 } : null;
}

/** @type {(place?: Place | null) => Point | null} */
function whereIs(place) {
  const seat = seatAt(place?.seat);
  if (seat) return centre((place?.zone === "hand" && seat.closest(".own")?.querySelector(".hand")) || seat);
  return centre(
    document.querySelector(`[data-pile="${CSS.escape(place?.pile ?? "")}"]`) ?? document.querySelector(".spread"),
  );
}

/** With reduced motion a thing stands still, as its middle frame has it. @type {(tree: Tree, at: Point, frames: Keyframe[], ms: number, delay: number) => void} */
function show(tree, at, frames, ms, delay) {
  const element = byId("effects").appendChild(build(tree));
  Object.assign(element.style, { left: `${at.x}px`, top: `${at.y}px` });
  const still = { ...frames[1], offset: null };
  const timing = { duration: ms * slowness(), delay: delay * slowness(), easing: "ease-out" };
  element.animate(stillness.matches ? [still, still] : frames, timing).onfinish = () => element.remove();
}

/** @type {(from: Point | null, to: Point | null, delay: number) => void} */
function line(from, to, delay) {
  if (!from || !to) return;
  const [x, y] = [to.x - from.x, to.y - from.y];
  const beam = h("div.beam", { vars: { length: `${Math.hypot(x, y)}px`, angle: `${Math.atan2(y, x)}rad` } });
  show(
    beam,
    from,
    [
      { opacity: 1, scale: "0 1" },
      { opacity: 1, scale: "1 1", offset: 0.35 },
      { opacity: 1, offset: 0.85 },
      { opacity: 0, scale: "1 1" },
    ],
    1300,
    delay,
  );
}

/** @type {(text: string, look: string, at: Point | null, delay: number) => void} */
function float(text, look, at, delay) {
  const frames = [
    { opacity: 0, scale: 1.6 },
    { opacity: 1, scale: 1, offset: 0.2 },
    { opacity: 1, offset: 0.85 },
    { opacity: 0, scale: 1, translate: "-50% -130%" },
  ];
  if (at && text) show(h("div.float", { class: look }, text), at, frames, 1200, delay);
}

/** @type {(event: Event, from: Point | null, to: Point | null, delay: number) => void} */
function fly({ cards, amount }, from, to, delay) {
  if (!from || !to || stillness.matches) return;
  const end = `translate(${to.x - from.x}px, ${to.y - from.y}px)`;
  const frames = [
    { opacity: 1, transform: "none" },
    { opacity: 1, transform: end, offset: 0.85 },
    { opacity: 0, transform: end },
  ];
  for (let index = 0; index < Math.min(amount ?? cards.length, MOST_FLYING); index++) {
    show(cardFace(cards[index]), from, frames, 520, delay + index * 70);
  }
}

/** @type {(event: Event, delay: number) => void} */
function play(event, delay) {
  const { kind, source, targets, amount, about } = event;
  const [user, target] = [centre(seatAt(source)), centre(seatAt(targets[0]))];
  if (kind === "use" || kind === "skill") {
    targets.filter((seat) => seat !== source).forEach((seat) => line(user, centre(seatAt(seat)), delay));
  }
  if (kind === "skill" || kind === "use" || kind === "response") float(say(about?.name), "skill", user, delay);
  if (kind === "move") fly(event, whereIs(event.from), whereIs(event.to), delay);
  if (kind === "play") fly({ ...event, amount: null }, user, whereIs(), delay);
  if (kind === "judgement") float(event.cards[0]?.corner ?? "", "skill", target, delay);
  if (kind === "recovery") float(`+${amount}`, "heal", target, delay);
  if (kind === "damage" || kind === "hp_loss") float(`−${amount}`, "harm", target, delay);
  if (kind === "damage" && !stillness.matches) {
    seatAt(targets[0])?.animate(
      { translate: ["0", "-6px", "5px", "-3px", "0"] },
      { duration: 320 * slowness(), delay: delay * slowness() },
    );
  }
}

/** @type {(events: Event[]) => void} */
export function animate(events) {
  if (!slowness() || document.hidden || byId("effects").childElementCount > MOST_AT_ONCE) return;
  events
    .filter(({ kind }) => kind !== "phase")
    .slice(-MOST_EVENTS)
    .forEach((event, index) => play(event, index * STAGGER_MS));
}
