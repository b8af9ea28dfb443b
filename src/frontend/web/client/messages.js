// What each of the server's messages does to the state.

/** @import {Event, ServerMessage, Text} from "./protocol.ts" */
import { refreshCatalogue } from "./catalogue.js";
import { send } from "./connection.js";
import { addressedCode, change, learnRules, noGame, noTable, notify, redraw, state } from "./state.js";
import { keep, prefer, recall } from "./storage.js";
import { Draft } from "./table/draft.js";
import { animate } from "./table/effects.js";
import { say, t } from "./words.js";

const LOG_LENGTH = 300;
const CHAT_LENGTH = 100;
const PROBLEMS_SHOWN = 5;
const WATCHING = "watching";

/** @type {(left: number | null, limit?: number | null) => import("./state.js").Clock | null} */
const clockOf = (left, limit) => (left == null ? null : { until: performance.now() + left, limit: limit ?? left });

/** @type {(question: number | null) => Draft | null} */
const draftFor = (question) => (state.draft?.question.id === question ? state.draft : null);

/** @type {(events: Event[]) => void} */
function addToLog(events) {
  state.log.push(...events.filter((event) => event.line));
  state.forgotten += state.log.splice(0, state.log.length - LOG_LENGTH).length;
}

/** A line of news as an entry of the log. @type {(line: Text) => Event} */
const newsEvent = (line) => ({
  kind: "news",
  weight: "line",
  line,
  source: null,
  targets: [],
  cards: [],
  amount: null,
  about: null,
  from: null,
  to: null,
});

function leaveTable() {
  keep("sessionStorage", `seat.${addressedCode()}`, null);
  history.replaceState(null, "", "/");
  change(noTable());
}

/** The link that `sgs play --web` opens has a seat's token after its `#`. */
export function takeTokenFromLink() {
  if (!location.hash || !addressedCode()) return;
  keep("sessionStorage", `seat.${addressedCode()}`, location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
}

/** @type {{[Message in ServerMessage as Message["type"]]?: (message: Message) => void}} */
const handlers = {
  welcome({ games }) {
    change({ games, link: "open" });
    const code = addressedCode();
    const token = recall("sessionStorage", `seat.${code}`);
    if (token) send(token === WATCHING ? { type: "spectate", code } : { type: "return", code, token });
  },
  joined({ code, seat, token }) {
    keep("sessionStorage", `seat.${code}`, token ?? WATCHING);
    if (token) keep("localStorage", `seat.${code}`, token);
    history.replaceState(null, "", `/${code}`);
    if (state.startsAtOnce) {
      send({ type: "fill_bots" });
      send({ type: "start" });
    }
    change({ seat: seat ?? null, setup: null, startsAtOnce: false });
  },
  seated: ({ seat }) => change({ seat }),
  lobby: (lobby) => change({ lobby }),
  left: leaveTable,
  chat: (line) => change({ chat: [...state.chat, line].slice(-CHAT_LENGTH), unread: state.unread + 1 }),
  attached: ({ aids }) => change({ ...noGame(), hasAids: aids }),
  ended({ error }) {
    change({ draft: null, clock: null });
    if (error) state.problems.push({ kind: "fault", lines: [error], problem: null });
  },
  update({ events, view, recap }) {
    addToLog(events);
    change({ view, waitingFor: [], clock: state.draft && state.clock });
    if (!recap && !state.replay) queueMicrotask(() => animate(events));
  },
  rules: ({ rules }) => learnRules(rules),
  catalogue({ game, rules }) {
    learnRules(rules);
    if (state.catalogue?.game === game) state.catalogue.rules = rules;
  },
  question(question) {
    change({ draft: new Draft(question, send), clock: clockOf(question.time_left_ms, question.time_limit_ms) });
  },
  next: (message) => draftFor(message.question)?.learn(message.selection, message),
  hint: ({ question, selection }) => draftFor(question)?.follow(selection),
  closed({ question, reason }) {
    if (!draftFor(question)) return;
    change({ draft: null, clock: null });
    if (reason === "timeout") notify(t("Time ran out, so a bot answered for you.", "时间已到，电脑已代你作答。"));
  },
  waiting: ({ seats, time_left_ms }) =>
    change({ waitingFor: seats, clock: state.draft ? state.clock : clockOf(time_left_ms) }),
  refused({ code, message, help, question }) {
    const draft = draftFor(question);
    if (draft) return draft.refuse(message);
    if (code === "late") return;
    state.startsAtOnce = false;
    if (code === "password") {
      state.link = "locked";
      if (recall("sessionStorage", "password") === null) return;
    }
    // A name that can't be used would be refused at every new try.
    if (code === "invalid" && state.link !== "open") prefer("name", "");
    if (code === "token" || (code === "not_found" && !state.replay && !state.catalogue)) {
      keep("localStorage", `seat.${addressedCode()}`, null);
      leaveTable();
    }
    notify([message, ...(help ?? [])].map(say).join(" "));
  },
  news(news) {
    if (news.kind === "problem" || news.kind === "fault") {
      state.problems = [...state.problems, news].slice(-PROBLEMS_SHOWN);
      return;
    }
    if (news.kind === "reloaded") {
      state.problems = state.problems.filter(({ problem }) => problem?.severity === "warning");
      refreshCatalogue();
    }
    if (news.kind === "unchanged") state.problems = state.problems.filter(({ kind }) => kind === "fault");
    addToLog(news.lines.map(newsEvent));
    notify(news.lines.map(say).join("\n"));
  },
  frames(frames) {
    learnRules(frames.rules);
    state.replay?.learn(frames);
  },
};

/** @type {(message: ServerMessage) => void} */
export function receive(message) {
  // TypeScript can't tell that the handler found by a message's type takes that message.
  const handler = /** @type {typeof receive} */ (handlers[message.type]);
  if (Object.hasOwn(handlers, message.type)) handler(message);
  redraw();
}
