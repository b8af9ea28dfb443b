//! A served table's options in words.

use serde_json::Value;

use crate::base::Lang;
use crate::frontend::client::Client;
use crate::protocol::{Options, Setting, SettingKind};

/// Such as "Players: 4 · Mode: Identity".
pub fn settings_line(client: &Client, lang: Lang) -> String {
    let Some(lobby) = &client.lobby else {
        return String::new();
    };
    let settings = client
        .games
        .iter()
        .filter(|game| game.id == lobby.game)
        .flat_map(|game| &game.settings);
    let seconds = lobby.time_limit_ms.div_ceil(1000);
    let limit = (seconds > 0).then(|| {
        text!("Time limit: {seconds} s", "时限：{seconds} 秒")
            .get(lang)
            .to_string()
    });
    settings
        .filter_map(|setting| words(setting, &lobby.options, lang))
        .chain(limit)
        .collect::<Vec<_>>()
        .join(" · ")
}

/// `None` for an empty list.
fn words(setting: &Setting, options: &Options, lang: Lang) -> Option<String> {
    let choices = match &setting.kind {
        SettingKind::One { choices } | SettingKind::Many { choices } => &choices[..],
        SettingKind::Number { .. } => &[],
    };
    let name = |value: &Value| match choices.iter().find(|choice| *value == choice.term.id) {
        Some(choice) => choice.term.name.get(lang).into(),
        None => value
            .as_str()
            .map_or_else(|| value.to_string(), String::from),
    };
    let value = options.get(&setting.key).unwrap_or(&setting.default);
    let names: Vec<String> = value
        .as_array()
        .map_or(std::slice::from_ref(value), Vec::as_slice)
        .iter()
        .map(name)
        .collect();
    let [colon, comma] = lang.pick([": ", ", "], ["：", "、"]);
    (!names.is_empty()).then(|| format!("{}{colon}{}", setting.name.get(lang), names.join(comma)))
}
