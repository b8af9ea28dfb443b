// The table as a whole: live, with its result, or in a replay.

/** @import {View} from "../protocol.ts" */
/** @import {Child, Tree} from "../dom.js" */
import { inColor, portrait } from "../art.js";
import { send } from "../connection.js";
import { button, h, menu, withValue } from "../dom.js";
import { leave } from "../frame.js";
import { isOwner, sitterName } from "../lobby/waiting.js";
import { change, ruleOf, state } from "../state.js";
import { say, t } from "../words.js";
import { board } from "./board.js";
import { pairOf, pairPortrait } from "./generals.js";
import { editing, questionPanel, timer } from "./question.js";
import { Replay } from "./replay.js";
import { roleTag } from "./seat.js";
import { sidePanel } from "./side.js";

function afterGame() {
  const isOver = state.lobby?.stage === "over";
  return h(
    "div.row",
    {},
    isOwner() &&
      button(t("Play again", "再来一局"), () => send({ type: "start" }), { class: "primary", disabled: !isOver }),
    button(t("Replay", "回放"), () => change({ replay: new Replay() }), { disabled: !isOver }),
    button(state.hidesResult ? t("Result", "结果") : t("See the table", "查看牌桌"), () =>
      change({ hidesResult: !state.hidesResult }),
    ),
    button(t("Leave", "离开"), leave),
  );
}

/** @type {(view: View) => Child} */
function resultPanel({ result, viewer, seats }) {
  if (!result || state.hidesResult) return null;
  const hasWon = result.winners.includes(viewer ?? -1);
  const own = hasWon ? t("Victory", "胜利") : t("Defeat", "失败");
  const title = !result.winners.length ? t("A draw", "平局") : viewer == null ? t("Game over", "游戏结束") : own;
  const rows = seats.map((player) => {
    const { seat, name, general, role, kingdom, color, life, score } = player;
    const pair = pairOf(player);
    const isWinner = result.winners.includes(seat);
    const fate = [
      life === "dead" && t("dead", "阵亡"),
      score != null && (score > 0 ? `+${score}` : String(score)),
      isWinner && t("★ won", "★ 获胜"),
    ];
    return h(
      "li",
      { class: isWinner && "winner", ...inColor(color) },
      h(
        "span.avatar",
        {},
        pair.length ? pairPortrait(pair) : portrait(general?.name ?? role?.name ?? null, ruleOf(general)),
      ),
      h("span.who", {}, h("b", {}, say(name)), h("small", {}, sitterName(state.lobby?.seats[seat]))),
      roleTag(player) ?? (kingdom && h("span.role", {}, say(kingdom.name))),
      h("span.fate", {}, fate.filter(Boolean).join(" · ")),
    );
  });
  return h(
    "div.veil",
    {},
    h(
      "section.panel.result",
      { role: "alert", class: hasWon && "won" },
      h("h1", {}, title),
      h("p.quiet", {}, say(result.line)),
      h("ol", {}, rows),
      afterGame(),
    ),
  );
}

/** @type {(view: View) => Child} */
function idleControls(view) {
  if (view.result || state.lobby?.stage === "over") return (state.hidesResult || !view.result) && afterGame();
  const names = state.waitingFor.map((seat) => say(view.seats[seat]?.name)).join(t(", ", "、"));
  return h("p.idle", {}, names && t(`Waiting for ${names}`, `等待 ${names}`), timer());
}

/** @type {(view: View) => Tree} */
export function liveScreen(view) {
  const { draft, log, forgotten } = state;
  const controls = draft ? questionPanel(view, draft) : idleControls(view);
  return h(
    "main.table",
    { key: "table" },
    board(view, log, forgotten, draft, controls),
    sidePanel(log, forgotten),
    resultPanel(view),
  );
}

/** @type {(replay: Replay, view: View) => Tree} */
function timeline(replay, view) {
  const { at, total, turns } = replay;
  /** @type {(label: string, name: string, frame: number) => Tree} */
  const jump = (label, name, frame) => button(label, () => replay.seek(frame), { "aria-label": name, title: name });
  /** @type {[string, string][]} */
  const eyes = [
    ['"open"', t("All cards", "全部可见")],
    ['"spectator"', t("A spectator", "旁观视角")],
  ];
  view.seats.forEach(({ seat, name }) => eyes.push([JSON.stringify({ seat }), `${seat + 1}. ${say(name)}`]));
  const oninput = withValue((value) => replay.seek(Number(value)));
  return h(
    "section.timeline",
    {},
    h("input", {
      type: "range",
      min: 0,
      max: total - 1,
      value: at,
      list: "turns",
      "aria-label": t("Timeline", "时间轴"),
      oninput,
    }),
    h(
      "datalist",
      { id: "turns" },
      turns.map((frame) => h("option", { value: frame })),
    ),
    h(
      "div.row",
      {},
      jump("«", t("Previous turn", "上一回合"), turns.findLast((frame) => frame < at) ?? 0),
      jump("‹", t("Previous step", "上一步"), at - 1),
      button(
        replay.isPlaying ? t("Pause", "暂停") : t("Play", "播放"),
        editing(() => replay.toggle()),
        { class: "primary" },
      ),
      jump("›", t("Next step", "下一步"), at + 1),
      jump("»", t("Next turn", "下一回合"), turns.find((frame) => frame > at) ?? total - 1),
      h("output", {}, `${at + 1} / ${total}`),
      menu(t("Seen by", "视角"), eyes, JSON.stringify(replay.viewpoint), (value) => replay.lookFrom(JSON.parse(value))),
      button(t("Close", "关闭"), () => change({ replay: null })),
    ),
  );
}

/** @type {(replay: Replay) => Tree} */
export function replayScreen(replay) {
  if (!replay.shown)
    return h(
      "main.page",
      {},
      button(t("Close", "关闭"), () => change({ replay: null })),
    );
  const { view, log } = replay.shown;
  return h("main.table", { key: "replay" }, board(view, log, 0, null, timeline(replay, view)), sidePanel(log, 0));
}
