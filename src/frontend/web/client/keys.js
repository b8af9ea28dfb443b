// The keyboard. Everything is a button, so these are only short cuts.

import { change, redraw, state } from "./state.js";

const PICKS = ".table :is(.lit, .picked, :is(.question, .result) .button):not(:disabled)";
let usesKeys = false;

const picks = () => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(PICKS)]);

/** @type {(step: number) => void} */
function moveFocus(step) {
  if (state.replay) return state.replay.seek(state.replay.at + step);
  const all = picks();
  const at = all.findIndex((pick) => pick === document.activeElement);
  all.at(at < 0 ? Math.min(step, 0) : (at + step) % all.length)?.focus();
}

/** @type {Record<string, () => void>} */
const ACTIONS = {
  ArrowRight: () => moveFocus(1),
  ArrowLeft: () => moveFocus(-1),
  Escape: () =>
    state.catalogue || state.showsSide ? change({ catalogue: null, showsSide: false }) : state.draft?.clear(),
  c: () => state.draft?.confirm(),
  x: () => state.draft?.decline(),
  h: () => state.draft?.askHint(),
};

export function listenToKeys() {
  addEventListener("pointerdown", () => (usesKeys = false));
  addEventListener("keydown", (event) => {
    usesKeys = true;
    const isTyping = event.target instanceof Element && event.target.matches("input, select");
    const isCovered = state.catalogue && event.key !== "Escape";
    if (isTyping || isCovered || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(ACTIONS, event.key))
      return;
    event.preventDefault();
    ACTIONS[event.key]();
    redraw();
  });
}

/** When the focused button has gone, a keyboard player goes on from the first legal pick. */
export function keepFocus() {
  const focused = document.activeElement;
  if (!usesKeys || (focused !== document.body && !focused?.matches(":disabled"))) return;
  const all = picks();
  (all.find((pick) => pick.matches(".lit")) ?? all.find((pick) => pick.matches(".confirm, .offer, .hint")))?.focus();
}
