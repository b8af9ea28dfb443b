// Rule texts on hover, keyboard focus or a long press, for any element with `data-rules`.

/** @import {Rule} from "./protocol.ts" */
/** @import {Tree} from "./dom.js" */
import { byId, h, patch } from "./dom.js";
import { state } from "./state.js";
import { say, t } from "./words.js";

const DELAY_MS = 450;
const GAP = 8;
/** @type {HTMLElement | null} */
let anchor = null;
let timer = 0;
let wasLongPress = false;

/** @type {(...keys: (string | null | undefined)[]) => {"data-rules": string | null}} */
export const tip = (...keys) => ({ "data-rules": keys.filter(Boolean).join("\n") || null });

/** A paragraph to a line, with a leading name in bold. @type {(rule: Rule) => Tree[]} */
export function paragraphs(rule) {
  return say(rule.text)
    .split("\n")
    .filter(Boolean)
    .map((line) => {
      const lead =
        rule.skills.map(({ name }) => t(name.en, `【${name.zh}】`)).find((name) => line.startsWith(name)) ?? "";
      return h("p", {}, lead && h("b", {}, lead), line.slice(lead.length));
    });
}

/** @type {(rule: Rule) => string} */
export const facts = (rule) => rule.facts.map(say).join(" · ");

export function refreshTip() {
  const box = byId("tip");
  const keys = (anchor?.isConnected && anchor.dataset.rules?.split("\n")) || [];
  const rules = keys.flatMap((key) => state.rules.get(key) ?? []);
  box.hidden = !rules.length;
  if (!anchor || box.hidden) return;
  patch(
    box,
    rules.map((rule) => h("section", {}, h("h3", {}, say(rule.name), h("small", {}, facts(rule))), paragraphs(rule))),
  );
  const [at, size] = [anchor.getBoundingClientRect(), box.getBoundingClientRect()];
  const top = at.top > size.height + 2 * GAP ? at.top - size.height - GAP : at.bottom + GAP;
  const left = at.left + (at.width - size.width) / 2;
  box.style.top = `${Math.max(GAP, Math.min(top, innerHeight - size.height - GAP))}px`;
  box.style.left = `${Math.max(GAP, Math.min(left, innerWidth - size.width - GAP))}px`;
}

/** @type {(target: EventTarget | null, isPress?: boolean) => void} */
function aimAt(target, isPress = false) {
  const found = /** @type {HTMLElement | null} */ (target instanceof Element ? target.closest("[data-rules]") : null);
  if (found && found === anchor && !isPress) return;
  clearTimeout(timer);
  anchor = null;
  refreshTip();
  if (!found) return;
  timer = setTimeout(() => {
    [anchor, wasLongPress] = [found, isPress];
    refreshTip();
  }, DELAY_MS);
}

export function listenForTips() {
  addEventListener("pointerover", (event) => event.pointerType === "mouse" && aimAt(event.target));
  addEventListener("pointerdown", (event) => {
    wasLongPress = false;
    aimAt(event.pointerType === "mouse" ? null : event.target, true);
  });
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => clearTimeout(timer));
  addEventListener(
    "focusin",
    ({ target }) => target instanceof Element && target.matches(":focus-visible") && aimAt(target),
  );
  addEventListener("keydown", () => {
    wasLongPress = false;
    aimAt(null);
  });
  // A long press reads, and neither picks nor opens the browser's menu.
  for (const type of ["click", "contextmenu"]) {
    addEventListener(
      type,
      (event) => {
        if (!wasLongPress) return;
        event.preventDefault();
        event.stopPropagation();
      },
      true,
    );
  }
}
