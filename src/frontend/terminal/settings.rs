//! A served table's options in words.

use serde_json::Value;

use crate::base::Lang;
use crate::frontend::client::Client;
use crate::protocol::{Options, Setting, SettingKind};

const MILLIS_PER_SECOND: u64 = 1000;

/// Such as "Players: 4 · Mode: Identity".
pub fn settings_line(client: &Client, lang: Lang) -> String {
    let Some(lobby) = &client.lobby else {
        return String::new();
    };
    let mut parts = Vec::new();
    for game in client.games.iter().filter(|game| game.id == lobby.game) {
        for setting in &game.settings {
            parts.extend(describe_setting(setting, &lobby.options, lang));
            for extra in changed_extras(setting, &lobby.options) {
                parts.extend(describe_setting(extra, &lobby.options, lang));
            }
        }
    }
    let seconds = lobby.time_limit_ms.div_ceil(MILLIS_PER_SECOND);
    if seconds > 0 {
        let limit = text!("Time limit: {seconds} s", "时限：{seconds} 秒");
        parts.push(limit.get(lang).into());
    }
    parts.join(" · ")
}

/// The settings that come with a setting's choice, as far as they differ from their defaults.
fn changed_extras<'a>(setting: &'a Setting, options: &Options) -> Vec<&'a Setting> {
    let SettingKind::One { choices } = &setting.kind else {
        return Vec::new();
    };
    let value = options.get(&setting.key).unwrap_or(&setting.default);
    let chosen = choices.iter().filter(|choice| *value == choice.term.id);
    let is_changed = |extra: &&Setting| {
        let value = options.get(&extra.key);
        value.is_some_and(|value| *value != extra.default)
    };
    let extras = chosen.flat_map(|choice| &choice.settings);
    extras.filter(is_changed).collect()
}

/// Such as "Players: 4". Returns `None` if the value is an empty list.
fn describe_setting(setting: &Setting, options: &Options, lang: Lang) -> Option<String> {
    let value = options.get(&setting.key).unwrap_or(&setting.default);
    let values = match value {
        Value::Array(values) => values.as_slice(),
        single => std::slice::from_ref(single),
    };
    if values.is_empty() {
        return None;
    }
    let names: Vec<String> = values
        .iter()
        .map(|value| value_name(setting, value, lang))
        .collect();
    let names = names.join(lang.pick(", ", "、"));
    let colon = lang.pick(": ", "：");
    Some(format!("{}{colon}{names}", setting.name.get(lang)))
}

/// The name of the setting's choice that has this id, or else the value itself.
fn value_name(setting: &Setting, value: &Value, lang: Lang) -> String {
    if let SettingKind::One { choices } | SettingKind::Many { choices } = &setting.kind
        && let Some(choice) = choices.iter().find(|choice| *value == choice.term.id)
    {
        return choice.term.name.get(lang).into();
    }
    match value {
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}
