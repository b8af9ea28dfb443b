//! What the options of all games have in common.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::base::source::Diagnostic;
use crate::base::{BotKind, did_you_mean};
use crate::protocol::{Options, Setting, SettingChoice, SettingKind, Term};

/// `defaults` has every key, with the value that it takes when left out.
pub(super) fn read_options<T: DeserializeOwned>(
    options: &Options,
    mut defaults: Options,
) -> Result<T, Diagnostic> {
    if let Some(key) = options.keys().find(|key| !defaults.contains_key(*key)) {
        let unknown =
            Diagnostic::error(text!("there is no option `{key}`", "没有 `{key}` 这个选项"));
        return Err(unknown.help(did_you_mean(key, defaults.keys().map(String::as_str))));
    }
    defaults.extend(options.clone());
    let invalid =
        |error| Diagnostic::error(text!("the options are wrong: {error}", "选项有误：{error}"));
    serde_json::from_value(defaults.into()).map_err(invalid)
}

pub(super) fn write_options(options: &impl Serialize) -> Options {
    if let Value::Object(options) = json!(options) {
        options
    } else {
        Options::new()
    }
}

/// The lobby's setting for the kinds of bot.
pub(super) fn bot_setting(default: &[BotKind]) -> Setting {
    let choice = |bot: BotKind, name| SettingChoice {
        term: Term::new(bot.word(), name),
        ..SettingChoice::default()
    };
    let choices = vec![
        choice(BotKind::Random, text!("Random", "随机")),
        choice(BotKind::Basic, text!("Basic", "普通")),
        choice(BotKind::Search, text!("Search", "搜索")),
    ];
    Setting {
        key: "bots".into(),
        name: text!("Bots", "电脑玩家"),
        kind: SettingKind::Many { choices },
        default: json!(default),
        rule: None,
    }
}
