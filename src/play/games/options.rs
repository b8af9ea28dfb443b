//! What the options of all games have in common.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::base::source::Diagnostic;
use crate::base::{BotKind, Text, did_you_mean};
use crate::protocol::{Options, SettingChoice, SettingKind, Term};

/// `usual` has every key, with the value that it takes when left out.
pub(super) fn read_options<T: DeserializeOwned>(
    options: &Options,
    mut usual: Options,
) -> Result<T, Diagnostic> {
    if let Some(key) = options.keys().find(|key| !usual.contains_key(*key)) {
        let unknown =
            Diagnostic::error(text!("there is no option `{key}`", "没有 `{key}` 这个选项"));
        return Err(unknown.help(did_you_mean(key, usual.keys().map(String::as_str))));
    }
    usual.extend(options.clone());
    let invalid =
        |error| Diagnostic::error(text!("the options are wrong: {error}", "选项有误：{error}"));
    serde_json::from_value(usual.into()).map_err(invalid)
}

pub(super) fn write_options(options: &impl Serialize) -> Options {
    if let Value::Object(options) = json!(options) {
        options
    } else {
        Options::new()
    }
}

pub(super) fn bot_choices() -> SettingKind {
    let bots = [
        (BotKind::Random, text!("Random", "随机")),
        (BotKind::Basic, text!("Basic", "普通")),
        (BotKind::Search, text!("Search", "搜索")),
    ];
    let choice = |(bot, name): (BotKind, Text)| SettingChoice {
        term: Term::new(bot.word(), name),
        ..Default::default()
    };
    SettingKind::Many {
        choices: bots.map(choice).into(),
    }
}
