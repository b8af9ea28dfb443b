// The form that sets up a table, built from the settings that its game declares.

/** @import {GameInfo, Setting, SettingChoice, SettingValue} from "../protocol.ts" */
/** @import {Tree} from "../dom.js" */
/** @import {state} from "../state.js" */
import { enter, send } from "../connection.js";
import { button, h, menu, withValue } from "../dom.js";
import { change, redraw } from "../state.js";
import { slowness } from "../storage.js";
import { tip } from "../tips.js";
import { say, t } from "../words.js";

/** @typedef {NonNullable<typeof state.setup>} Setup */

const USUAL_PACE_MS = 600;
const TIME_LIMITS = [0, 15, 30, 60, 120];
/** A setting with more choices than this is folded away. */
const MOST_CHIPS = 12;

/** @type {(game: GameInfo) => void} */
export function openSetup(game) {
  change({
    setup: { game, options: Object.fromEntries(game.settings.map((it) => [it.key, it.default])), seconds: 60 },
  });
  send({ type: "catalogue", game: game.id });
}

/** @type {(game: GameInfo, options: Setup["options"], seconds: number) => void} */
export function createTable(game, options, seconds) {
  const pace_ms = slowness() === 1 ? null : Math.round(USUAL_PACE_MS * slowness());
  enter({ type: "create", game: game.id, options, time_limit_ms: seconds * 1000, pace_ms });
}

/** @type {(seconds?: number) => string} */
export const timeLimitName = (seconds) => (seconds ? t(`${seconds} s`, `${seconds} 秒`) : t("None", "不限"));

/** @type {(name: string, ...controls: (Tree | Tree[])[]) => Tree} */
const fieldset = (name, ...controls) => h("fieldset", {}, h("legend", {}, name), h("div.row", {}, ...controls));

/** A number has none. @type {(setting: Setting) => SettingChoice[]} */
export const choicesOf = (setting) => (setting.kind === "number" ? [] : setting.choices);

/** The table sizes that the chosen mode allows, if it minds. @type {(setup: Setup) => number[] | undefined} */
function allowedSizes({ game, options }) {
  const chosen = game.settings.flatMap((setting) => choicesOf(setting).filter(({ id }) => id === options[setting.key]));
  return chosen.find((choice) => choice.players?.length)?.players;
}

/** @type {(setup: Setup, key: string, value: SettingValue) => void} */
function set(setup, key, value) {
  setup.options[key] = value;
  const [sizes, players] = [allowedSizes(setup), Number(setup.options.players)];
  if (sizes && !sizes.includes(players))
    setup.options.players = sizes.find((size) => size > players) ?? Math.max(...sizes);
  redraw();
}

/** @type {(setup: Setup, setting: Setting & {kind: "number"}) => Tree} */
function numberControl(setup, { key, name, min, max }) {
  const value = setup.options[key];
  if (max - min >= MOST_CHIPS) {
    const onchange = withValue((text) => set(setup, key, Number(text)));
    return fieldset(say(name), h("input", { type: "number", min, max, value, "aria-label": say(name), onchange }));
  }
  const sizes = key === "players" ? allowedSizes(setup) : undefined;
  const numbers = Array.from({ length: max - min + 1 }, (_, index) => min + index);
  return fieldset(
    say(name),
    numbers.map((number) =>
      button(String(number), () => set(setup, key, number), {
        "aria-pressed": number === value,
        disabled: sizes?.includes(number) === false,
      }),
    ),
  );
}

/** @type {(setup: Setup, setting: Setting & {kind: "one" | "many"}) => Tree} */
function choiceControl(setup, { key, name, kind, choices }) {
  const chosen = [setup.options[key]].flat().map(String);
  /** @type {(choice: SettingChoice) => Tree} */
  const chip = ({ id, name, rule }) => {
    const toggled = chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id];
    return button(say(name), () => set(setup, key, kind === "many" ? toggled : id), {
      "aria-pressed": chosen.includes(id),
      ...tip(rule),
    });
  };
  if (choices.length <= MOST_CHIPS) return fieldset(say(name), choices.map(chip));
  const groups = [...Map.groupBy(choices, (choice) => say(choice.group))];
  return h(
    "details",
    {},
    h("summary", {}, `${say(name)} (${chosen.length})`),
    groups.map(([group, all]) => fieldset(group, all.map(chip))),
  );
}

/** @type {(setup: Setup) => Tree} */
export function setupScreen(setup) {
  const { game, options, seconds } = setup;
  const limit = t("Time for each decision", "每次操作时限");
  const limits = menu(
    limit,
    TIME_LIMITS.map((it) => [String(it), timeLimitName(it)]),
    String(seconds),
    (value) => change({ setup: { ...setup, seconds: Number(value) } }),
  );
  return h(
    "main.page",
    { key: "setup" },
    h(
      "div.panel",
      {},
      h("h1", {}, t("Set up a table", "创建牌桌"), h("small", {}, say(game.name))),
      game.settings.map((setting) =>
        setting.kind === "number" ? numberControl(setup, setting) : choiceControl(setup, setting),
      ),
      fieldset(limit, limits),
      h(
        "div.row.end",
        {},
        button(t("Back", "返回"), () => change({ setup: null })),
        button(t("Create the table", "创建"), () => createTable(game, options, seconds), { class: "primary" }),
      ),
    ),
  );
}
