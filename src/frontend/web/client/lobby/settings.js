// A table's settings, some of which come with the choice that another has, as a mode brings its deck.

/** @import {GameInfo, Options, Setting, SettingChoice} from "../protocol.ts" */

/** A number has none. @type {(setting: Setting) => SettingChoice[]} */
export const choicesOf = (setting) => (setting.kind === "number" ? [] : setting.choices);

/** The one choice that a setting has. @type {(setting: Setting, options: Options) => SettingChoice | undefined} */
export function chosen(setting, options) {
  const value = options[setting.key] ?? setting.default;
  return setting.kind === "one" ? setting.choices.find(({ id }) => id === value) : undefined;
}

/** The game's settings, each followed by those that its choice brings. @type {(game: GameInfo, options: Options) => Setting[]} */
export const settingsInForce = (game, options) =>
  game.settings.flatMap((setting) => [setting, ...(chosen(setting, options)?.settings ?? [])]);

/** A value for each setting in force: the given one, or the one that a choice brings, or its own. @type {(game: GameInfo, given: Options) => Options} */
export function withDefaults(game, given) {
  const settings = settingsInForce(game, given);
  /** @type {Options} */
  const brought = Object.assign({}, ...settings.map((setting) => chosen(setting, given)?.defaults));
  return Object.fromEntries(settings.map(({ key, default: own }) => [key, given[key] ?? brought[key] ?? own]));
}
