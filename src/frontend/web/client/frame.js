// What surrounds every screen: the bar at the top, and notices.

/** @import {News} from "./protocol.ts" */
/** @import {Tree} from "./dom.js" */
import { openCatalogue } from "./catalogue.js";
import { send } from "./connection.js";
import { button, h, menu } from "./dom.js";
import { change, gameWith, redraw, state } from "./state.js";
import { keep, prefer, preferences } from "./storage.js";
import { say, t } from "./words.js";

export function leave() {
  const isPlaying = state.lobby?.stage === "playing" && state.seat !== null;
  if (isPlaying && !confirm(t("Leave? A bot takes your seat for good.", "确定离开吗？电脑将接替你的座位。"))) return;
  if (state.seat !== null) keep("localStorage", `seat.${state.lobby?.code}`, null);
  send({ type: "leave" });
}

/** @type {(key: "lang" | "speed") => (value: string) => void} */
const setting = (key) => (value) => {
  prefer(key, value);
  redraw();
};

/** The name of the game that is being set up or played. */
export const heading = () => say((gameWith(state.lobby?.game) ?? state.setup?.game)?.name) || t("Sanguosha", "三国杀");

export function header() {
  /** @type {[string, string][]} */
  const speeds = [
    ["slow", t("Slow", "慢速")],
    ["normal", t("Normal", "常速")],
    ["fast", t("Fast", "快速")],
    ["instant", t("Instant", "无动画")],
  ];
  const toggleSide = () => change({ showsSide: !state.showsSide, unread: 0 });
  const sideProps = { class: ["side-toggle", state.unread > 0 && "unread"], "aria-expanded": state.showsSide };
  return h(
    "header.bar",
    {},
    h("span.brand", {}, h("span.seal", { "aria-hidden": true }, "杀"), h("span.wide", {}, heading())),
    state.lobby && h("span.code.wide", {}, state.lobby.code),
    h("span.spring"),
    state.view && !state.catalogue && button(t("Log", "战报"), toggleSide, sideProps),
    !state.catalogue && button(t("Catalogue", "图鉴"), openCatalogue, { disabled: !state.games.length }),
    menu(t("Speed", "速度"), speeds, preferences.speed, setting("speed")),
    button(t("中文", "EN"), () => setting("lang")(t("zh", "en")), { lang: t("zh-Hans", "en"), class: "language" }),
    state.lobby && button(t("Leave", "离开"), leave),
  );
}

/** @type {(news: News) => Tree} */
const problem = (news) => h("pre", {}, news.problem ? say(news.problem.report) : news.lines.map(say).join("\n"));

export function notices() {
  return h(
    "div.notices",
    { role: "status" },
    state.link === "lost" && h("p.notice.bad", {}, t("The connection is lost. Trying again…", "连接已断开，正在重连…")),
    state.problems.length > 0 &&
      h(
        "div.notice.bad.problems",
        {},
        state.problems.map(problem),
        button(t("Close", "关闭"), () => change({ problems: [] })),
      ),
    state.notice && h("p.notice", {}, state.notice.text),
  );
}
