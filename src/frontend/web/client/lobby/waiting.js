// A table before its game: its link, its seats and its chat.

/** @import {Chair, Lobby} from "../protocol.ts" */
/** @import {Tree} from "../dom.js" */
import { send } from "../connection.js";
import { button, h } from "../dom.js";
import { gameWith, notify, state } from "../state.js";
import { chatPanel } from "../table/side.js";
import { say, t } from "../words.js";
import { choicesOf, settingsInForce, withDefaults } from "./settings.js";
import { timeLimitName } from "./setup.js";

export const isOwner = () => state.seat !== null && state.lobby?.owner === state.seat;

/** @type {(chair?: Chair) => string} */
export function sitterName(chair) {
  if (chair?.occupant !== "person") return chair?.occupant === "bot" ? t("Bot", "电脑") : "";
  return (chair.name ?? "") + (chair.connected ? "" : t(" (away)", "（离线）"));
}

/** Pages that aren't on https or this machine have no clipboard, so the link is selected too. @type {(link: string) => Promise<void>} */
async function copy(link) {
  /** @type {HTMLInputElement | null} */ (document.querySelector("input.link"))?.select();
  const isCopied = await navigator.clipboard?.writeText(link).then(
    () => true,
    () => false,
  );
  const isDone = isCopied || document.execCommand("copy");
  notify(isDone ? t("The link is copied.", "链接已复制。") : t("Copy the selected link.", "请复制选中的链接。"));
}

/** @type {(lobby: Lobby) => string} */
function summary({ game: id, options, time_limit_ms }) {
  const game = gameWith(id);
  if (!game) return "";
  const all = withDefaults(game, options);
  const parts = settingsInForce(game, options).flatMap((setting) => {
    const { key, name } = setting;
    const isUntouchedExtra = !game.settings.includes(setting) && all[key] === setting.default;
    if (isUntouchedExtra) return [];
    const choices = choicesOf(setting);
    const values = [all[key]].flat().map((id) => say(choices.find((it) => it.id === id)?.name) || id);
    return values.length ? [`${say(name)}${t(": ", "：")}${values.join(t(", ", "、"))}`] : [];
  });
  return [...parts, t("Time limit: ", "时限：") + timeLimitName(time_limit_ms / 1000)].join(" · ");
}

/** @type {(lobby: Lobby) => Tree} */
export function waitingScreen(lobby) {
  const link = `${location.origin}/${lobby.code}`;
  const hasRoom = lobby.seats.some((chair) => chair.occupant === "nobody");
  const start = () => {
    if (hasRoom) send({ type: "fill_bots" });
    send({ type: "start" });
  };
  const mayMove = state.seat !== null && lobby.stage === "waiting";
  const chairs = lobby.seats.map((chair, seat) =>
    h(
      "li.chair",
      { class: [chair.occupant, seat === state.seat && "own"] },
      h("span.number", {}, String(seat + 1)),
      h("b", {}, sitterName(chair) || t("Free", "空位")),
      mayMove && chair.occupant !== "person"
        ? button(t("Sit here", "坐这里"), () => send({ type: "sit", seat }))
        : h(
            "small",
            {},
            [seat === state.seat && t("you", "你"), seat === lobby.owner && t("owner", "房主")]
              .filter(Boolean)
              .join(" · "),
          ),
    ),
  );
  return h(
    "main.page.waiting",
    { key: "waiting" },
    h(
      "div.panel",
      {},
      h("h1", {}, t(`Table ${lobby.code}`, `牌桌 ${lobby.code}`), h("small", {}, say(gameWith(lobby.game)?.name))),
      h("p.quiet", {}, summary(lobby)),
      h(
        "div.line",
        {},
        h("input.link", { readonly: true, value: link, "aria-label": t("The table's link", "牌桌链接") }),
        button(t("Copy the link", "复制链接"), () => copy(link)),
      ),
      h("ol.chairs", {}, chairs),
      h(
        "div.row.end",
        {},
        isOwner() && lobby.stage !== "playing"
          ? button(hasRoom ? t("Start with bots in the free seats", "电脑补位并开始") : t("Start", "开始"), start, {
              class: "primary start",
            })
          : h("p.quiet", {}, t("Waiting for the game to start…", "等待游戏开始…")),
      ),
    ),
    h("div.panel", {}, chatPanel()),
  );
}
