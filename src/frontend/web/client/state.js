// All that the page knows. Change it, then call `redraw`.

/** @import {Chat, Event, GameInfo, Lobby, News, Options, Rule, View} from "./protocol.ts" */
/** @import {Draft} from "./table/draft.js" */
/** @import {Replay} from "./table/replay.js" */

/** @typedef {{until: number, limit: number}} Clock In the page's milliseconds. */

export const noGame = () => ({
  view: /** @type {View | null} */ (null),
  log: /** @type {Event[]} */ ([]),
  /** How many events have been dropped from the log's start. */
  forgotten: 0,
  draft: /** @type {Draft | null} */ (null),
  waitingFor: /** @type {number[]} */ ([]),
  clock: /** @type {Clock | null} */ (null),
  problems: /** @type {News[]} */ ([]),
  replay: /** @type {Replay | null} */ (null),
  hasAids: false,
  hidesResult: false,
});

export const noTable = () => ({
  ...noGame(),
  lobby: /** @type {Lobby | null} */ (null),
  seat: /** @type {number | null} */ (null),
  chat: /** @type {Chat[]} */ ([]),
  unread: 0,
});

export const state = {
  ...noTable(),
  link: /** @type {"connecting" | "open" | "lost" | "locked"} */ ("connecting"),
  games: /** @type {GameInfo[]} */ ([]),
  rules: /** @type {Map<string, Rule>} */ (new Map()),
  setup: /** @type {{game: GameInfo, given: Options, seconds: number} | null} */ (null),
  catalogue: /** @type {{game: string, rules: Rule[], kind: string, search: string} | null} */ (null),
  notice: /** @type {{text: string} | null} */ (null),
  /** On a narrow screen, whether the log and chat are open. */
  showsSide: false,
  /** Bots fill the table and it starts, as soon as it is made. */
  startsAtOnce: false,
};

const NOTICE_MS = 5000;
let draw = () => {};
let isDue = false;

/** @type {(drawing: () => void) => void} */
export function drawWith(drawing) {
  draw = drawing;
}

export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    draw();
  });
}

/** @type {(changes: Partial<typeof state>) => void} */
export function change(changes) {
  Object.assign(state, changes);
  redraw();
}

/** @type {(text: string) => void} */
export function notify(text) {
  const notice = { text };
  change({ notice });
  setTimeout(() => state.notice === notice && change({ notice: null }), NOTICE_MS);
}

/** @type {(rules: Rule[]) => void} */
export const learnRules = (rules) => rules.forEach((rule) => state.rules.set(rule.key, rule));

/** @type {(holder?: {rule?: string | null} | null) => Rule | undefined} */
export const ruleOf = (holder) => state.rules.get(holder?.rule ?? "");

/** @type {(id?: string) => GameInfo | undefined} */
export const gameWith = (id) => state.games.find((game) => game.id === id);

/** The table that the page's address names, or "". */
export const addressedCode = () => location.pathname.slice(1).toUpperCase();
