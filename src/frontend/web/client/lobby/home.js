// The ways in: the front page, a table's link, and the password.

/** @import {GameInfo} from "../protocol.ts" */
/** @import {Child, Tree} from "../dom.js" */
import { cardFace } from "../art.js";
import { enter, unlock } from "../connection.js";
import { button, h, lineForm, withValue } from "../dom.js";
import { change, redraw, state } from "../state.js";
import { prefer, preferences, recall } from "../storage.js";
import { say, t } from "../words.js";
import { createTable, openSetup } from "./setup.js";

const NAME_LENGTH = 20;
const FAN = [
  ["三", "♠3", "spade"],
  ["国", "♥K", "heart"],
  ["杀", "♣A", "club"],
];

/** @type {(key: string, subtitle: string, ...content: (Child | Child[])[]) => Tree} */
function entrance(key, subtitle, ...content) {
  const fan = FAN.map(([zh, corner, suit]) =>
    cardFace({ id: zh + suit, name: { en: " ", zh }, corner, suit, color: suit === "heart" ? "red" : "black" }),
  );
  return h(
    "main.entrance",
    { key },
    h("div.fan", { "aria-hidden": true }, fan),
    h("h1", {}, t("Sanguosha", "三国杀")),
    h("p.quiet", {}, subtitle),
    ...content,
  );
}

function nameField() {
  const oninput = withValue((name) => prefer("name", name));
  return h(
    "label.field",
    {},
    t("Your name", "你的名字"),
    h("input", { name: "name", value: preferences.name, maxlength: NAME_LENGTH, autocomplete: "nickname", oninput }),
  );
}

/** @type {(game: GameInfo) => Tree} */
function gameRow(game) {
  const quickStart = () => {
    change({ startsAtOnce: true });
    createTable(game, {}, 0);
  };
  return h(
    "section.game",
    { "data-game": game.id },
    h("h2", {}, say(game.name)),
    button(t("Play against bots", "人机对战"), quickStart, { class: "primary" }),
    button(t("Set up a table", "创建牌桌"), () => openSetup(game)),
  );
}

/** @type {(path: string) => void} */
function visit(path) {
  history.replaceState(null, "", `/${path}`);
  redraw();
}

export function homeScreen() {
  const field = { placeholder: t("A table's code", "桌号"), pattern: "\\s*[A-Za-z0-9]+\\s*", maxlength: 12 };
  return entrance(
    "home",
    t("Play against bots, or send your friends a link.", "与电脑对战，或把链接发给朋友。"),
    h("div.panel", {}, nameField(), state.games.map(gameRow), lineForm(field, t("Go", "前往"), visit)),
  );
}

/** @type {(code: string) => Tree} */
export function invitationScreen(code) {
  const token = recall("localStorage", `seat.${code}`);
  return entrance(
    "invitation",
    t(`You are invited to table ${code}.`, `邀请你加入牌桌 ${code}。`),
    h(
      "div.panel",
      {},
      nameField(),
      h(
        "div.row",
        {},
        token &&
          button(t("Return to your seat", "回到座位"), () => enter({ type: "return", code, token }), {
            class: "primary",
          }),
        button(t("Take a seat", "入座"), () => enter({ type: "join", code }), { class: !token && "primary" }),
        button(t("Watch", "旁观"), () => enter({ type: "spectate", code })),
        button(t("Back", "返回"), () => visit("")),
      ),
    ),
  );
}

export function passwordScreen() {
  return entrance(
    "password",
    t("This server asks for a password.", "此服务器需要密码。"),
    h("div.panel", {}, lineForm({ type: "password", placeholder: t("Password", "密码") }, t("Enter", "进入"), unlock)),
  );
}
