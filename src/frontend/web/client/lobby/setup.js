// The form that sets up a table, built from the settings that its game declares.

/** @import {GameInfo, Options, Setting, SettingChoice, SettingValue} from "../protocol.ts" */
/** @import {Child, Tree} from "../dom.js" */
/** @import {state} from "../state.js" */
import { enter, send } from "../connection.js";
import { button, h, menu, withValue } from "../dom.js";
import { change, redraw, ruleOf } from "../state.js";
import { slowness } from "../storage.js";
import { paragraphs, tip } from "../tips.js";
import { say, t } from "../words.js";
import { choicesOf, chosen, settingsInForce, withDefaults } from "./settings.js";

/** @typedef {NonNullable<typeof state.setup>} Setup */

const USUAL_PACE_MS = 600;
const TIME_LIMITS = [0, 15, 30, 60, 120];
/** A setting with more choices than this is folded away. */
const MOST_CHIPS = 12;

/** @type {(game: GameInfo) => void} */
export function openSetup(game) {
  change({ setup: { game, given: {}, seconds: 60 } });
  send({ type: "catalogue", game: game.id });
}

/** @type {(game: GameInfo, options: Options, seconds: number) => void} */
export function createTable(game, options, seconds) {
  const pace_ms = slowness() === 1 ? null : Math.round(USUAL_PACE_MS * slowness());
  enter({ type: "create", game: game.id, options, time_limit_ms: seconds * 1000, pace_ms });
}

/** @type {(seconds?: number) => string} */
export const timeLimitName = (seconds) => (seconds ? t(`${seconds} s`, `${seconds} 秒`) : t("None", "不限"));

/** @type {(name: string, ...controls: (Tree | Tree[])[]) => Tree} */
const fieldset = (name, ...controls) => h("fieldset", {}, h("legend", {}, name), h("div.row", {}, ...controls));

/** The table sizes that the chosen mode allows, if it minds. @type {(setup: Setup) => number[] | undefined} */
function allowedSizes({ game, given }) {
  const choices = game.settings.map((setting) => chosen(setting, given));
  return choices.find((choice) => choice?.players?.length)?.players;
}

/** @type {(setup: Setup) => Options} */
const valuesOf = ({ game, given }) => withDefaults(game, given);

/** What a choice brings replaces what was given, and so does leaving that choice. @type {(setup: Setup, setting: Setting, value: SettingValue) => void} */
function set(setup, setting, value) {
  const { given } = setup;
  const before = chosen(setting, given);
  given[setting.key] = value;
  const after = chosen(setting, given);
  if (before !== after) {
    for (const key of Object.keys({ ...before?.defaults, ...after?.defaults })) delete given[key];
  }
  const [sizes, players] = [allowedSizes(setup), Number(valuesOf(setup).players)];
  if (sizes && !sizes.includes(players)) given.players = sizes.find((size) => size > players) ?? Math.max(...sizes);
  redraw();
}

/** @type {(setup: Setup, setting: Setting & {kind: "number"}) => Tree} */
function numberControl(setup, setting) {
  const { key, name, min, max } = setting;
  const value = valuesOf(setup)[key];
  if (max - min >= MOST_CHIPS) {
    const onchange = withValue((text) => set(setup, setting, Number(text)));
    return fieldset(say(name), h("input", { type: "number", min, max, value, "aria-label": say(name), onchange }));
  }
  const sizes = key === "players" ? allowedSizes(setup) : undefined;
  const numbers = Array.from({ length: max - min + 1 }, (_, index) => min + index);
  return fieldset(
    say(name),
    numbers.map((number) =>
      button(String(number), () => set(setup, setting, number), {
        "aria-pressed": number === value,
        disabled: sizes?.includes(number) === false,
      }),
    ),
  );
}

/** @type {(setup: Setup, setting: Setting & {kind: "one" | "many"}) => Tree} */
function choiceControl(setup, setting) {
  const { key, name, kind, choices } = setting;
  const picked = [valuesOf(setup)[key]].flat().map(String);
  /** @type {(choice: SettingChoice) => Tree} */
  const chip = ({ id, name, rule }) => {
    const toggled = picked.includes(id) ? picked.filter((other) => other !== id) : [...picked, id];
    return button(say(name), () => set(setup, setting, kind === "many" ? toggled : id), {
      "aria-pressed": picked.includes(id),
      ...tip(rule),
    });
  };
  if (choices.length <= MOST_CHIPS) return fieldset(say(name), choices.map(chip));
  const groups = [...Map.groupBy(choices, (choice) => say(choice.group))];
  const summary = kind === "one" ? say(chosen(setting, valuesOf(setup))?.name) : picked.length;
  return h(
    "details",
    {},
    h("summary", {}, `${say(name)} (${summary})`),
    groups.map(([group, all]) => fieldset(group, all.map(chip))),
  );
}

/** Whether its choices set other settings. @type {(setting: Setting) => boolean} */
const leads = (setting) => choicesOf(setting).some((choice) => choice.defaults || choice.settings);

/** A setting, with the start of its rule text or of that of a choice that sets others. @type {(setup: Setup, setting: Setting) => Tree} */
function field(setup, setting) {
  const control = setting.kind === "number" ? numberControl(setup, setting) : choiceControl(setup, setting);
  const rule = ruleOf(setting) ?? (leads(setting) && ruleOf(chosen(setting, setup.given)));
  return h("div.setting", { key: setting.key }, control, rule && h("div.about", {}, paragraphs(rule)[0]));
}

/** Those that set others come first, so that a click changes nothing above it. @type {(setup: Setup) => Child[]} */
function fields(setup) {
  const { game, given } = setup;
  const settings = game.settings.toSorted((one, other) => Number(leads(other)) - Number(leads(one)));
  return settingsInForce({ ...game, settings }, given).map((setting) => field(setup, setting));
}

/** @type {(setup: Setup) => Tree} */
export function setupScreen(setup) {
  const { game, seconds } = setup;
  const limit = t("Time for each decision", "每次操作时限");
  const limits = menu(
    limit,
    TIME_LIMITS.map((it) => [String(it), timeLimitName(it)]),
    String(seconds),
    (value) => change({ setup: { ...setup, seconds: Number(value) } }),
  );
  return h(
    "main.page.setup",
    { key: "setup" },
    h(
      "div.panel",
      {},
      h("h1", {}, t("Set up a table", "创建牌桌"), h("small", {}, say(game.name))),
      fields(setup),
      fieldset(limit, limits),
      h(
        "div.row.end",
        {},
        button(t("Back", "返回"), () => change({ setup: null })),
        button(t("Create the table", "创建"), () => createTable(game, valuesOf(setup), seconds), { class: "primary" }),
      ),
    ),
  );
}
