// The log and the chat.

/** @import {Aid, Event} from "../protocol.ts" */
/** @import {Tree} from "../dom.js" */
import { send } from "../connection.js";
import { button, h, lineForm } from "../dom.js";
import { state } from "../state.js";
import { tip } from "../tips.js";
import { say, t } from "../words.js";

const CHAT_LENGTH = 200;

/** It stays at its newest line unless it is scrolled back. @type {(name: string, lines: Tree[]) => Tree} */
const scroll = (name, lines) => h("div.scroll", { role: "log", tabindex: 0, "aria-label": name }, h("div", {}, lines));

export function chatPanel() {
  const watchers = state.lobby?.spectators ?? [];
  const field = { placeholder: t("Say something", "说点什么"), maxlength: CHAT_LENGTH };
  return h(
    "section.chat",
    {},
    h(
      "h2",
      {},
      t("Chat", "聊天"),
      watchers.length > 0 && h("small", {}, t("Watching: ", "旁观：") + watchers.join(", ")),
    ),
    scroll(
      t("Chat", "聊天"),
      state.chat.map(({ name, text }) => h("p", {}, h("b", {}, h("bdi", {}, name)), " ", text)),
    ),
    lineForm(field, t("Send", "发送"), (text, form) => {
      send({ type: "chat", text });
      form.reset();
    }),
  );
}

function aidsPanel() {
  /** @type {(aid: Aid) => void} */
  const request = (aid) => send({ type: "aid", ...aid });
  return h(
    "section.aids",
    {},
    lineForm({ placeholder: t("Card, skill", "卡牌或技能") }, t("Give", "获得"), (what) =>
      request({ aid: "give", what }),
    ),
    button(t("Rewind", "悔棋"), () => request({ aid: "rewind" })),
    lineForm({ placeholder: t("Note, mark, effect", "记录值、标记或效果") }, t("Forget", "清除"), (name) =>
      request({ aid: "forget", name }),
    ),
    button(t("Notes", "记录值"), () => request({ aid: "notes" })),
  );
}

/** `first` numbers the log's first event. @type {(log: Event[], first: number) => Tree} */
export function sidePanel(log, first) {
  const lines = log.map(({ kind, weight, line, about, cards }, index) =>
    h(
      "p",
      { key: first + index, "data-kind": kind, "data-weight": weight, ...tip(about?.rule, cards[0]?.rule) },
      say(line),
    ),
  );
  return h(
    "aside.side",
    { class: state.showsSide && "open" },
    h("section.log", {}, h("h2", {}, t("Log", "战报")), scroll(t("Log", "战报"), lines)),
    state.hasAids && aidsPanel(),
    chatPanel(),
  );
}
