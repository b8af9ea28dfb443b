//! The form with which a lobby sets up a game.

use serde_json::json;

use super::DEFAULT_PLAYERS;
use crate::base::{MAX_SEATS, Name, Text};
use crate::engine::content::{BASE_PACK, Catalog, Content, Pack};
use crate::engine::options::GameOptions;
use crate::play::games::options::bot_setting;
use crate::protocol::{Rule, Setting, SettingChoice, SettingKind, Term};

const MIN_PLAYERS: i64 = 2;

pub(super) fn lobby_form(content: &Content) -> Vec<Setting> {
    let defaults = GameOptions::default();
    let generals = choices(content, "general", &content.generals, |general| {
        (!general.hidden).then_some(&general.name)
    });
    let cards = choices(content, "card", &content.cards, |card| Some(&card.name));
    let decks = choices(content, "deck", &content.decks, |deck| Some(&deck.name));
    vec![
        Setting {
            key: "players".into(),
            name: text!("Players", "人数"),
            kind: SettingKind::Number {
                min: MIN_PLAYERS,
                max: MAX_SEATS as i64,
            },
            default: json!(DEFAULT_PLAYERS),
        },
        Setting {
            key: "mode".into(),
            name: text!("Mode", "模式"),
            kind: SettingKind::One {
                choices: mode_choices(content),
            },
            default: json!(defaults.mode),
        },
        Setting {
            key: "deck".into(),
            name: text!("Deck", "牌堆"),
            kind: SettingKind::One { choices: decks },
            default: json!(defaults.deck),
        },
        pack_setting(content),
        Setting {
            key: "generals".into(),
            name: text!("Only these generals", "仅限这些武将"),
            kind: SettingKind::Many {
                choices: generals.clone(),
            },
            default: json!([]),
        },
        Setting {
            key: "ban".into(),
            name: text!("Bans", "禁用"),
            kind: SettingKind::Many {
                choices: [generals, cards].concat(),
            },
            default: json!([]),
        },
        bot_setting(&defaults.bots),
    ]
}

fn mode_choices(content: &Content) -> Vec<SettingChoice> {
    let mut modes = choices(content, "mode", &content.modes, |mode| Some(&mode.name));
    for (choice, (_, mode)) in modes.iter_mut().zip(content.modes.iter()) {
        choice.players = mode.tables.keys().copied().collect();
    }
    modes
}

/// The packs that have generals. The base pack and every mod are chosen to begin with.
fn pack_setting(content: &Content) -> Setting {
    let has_generals = |pack: &Pack| {
        content
            .generals
            .iter()
            .any(|(id, _)| id.pack() == Some(pack.id))
    };
    let mut choices = Vec::new();
    let mut chosen = Vec::new();
    for pack in content.packs.iter().filter(|pack| has_generals(pack)) {
        choices.push(SettingChoice {
            term: Term::new(pack.id, pack.name.clone()),
            ..SettingChoice::default()
        });
        if !pack.is_bundled() || pack.id.as_str() == BASE_PACK {
            chosen.push(pack.id);
        }
    }
    Setting {
        key: "packs".into(),
        name: text!("Packs", "扩展包"),
        kind: SettingKind::Many { choices },
        default: json!(chosen),
    }
}

/// The definitions for which `name_of` gives a name, grouped by pack. `kind` is that of their rule
/// texts.
fn choices<T>(
    content: &Content,
    kind: &str,
    all: &Catalog<T>,
    name_of: impl Fn(&T) -> Option<&Text>,
) -> Vec<SettingChoice> {
    let mut choices = Vec::new();
    for (id, definition) in all.iter() {
        let Some(name) = name_of(definition) else {
            continue;
        };
        let term = Term {
            rule: Some(Rule::key(kind, id)),
            ..Term::new(all.short_id(id), name.clone())
        };
        choices.push(SettingChoice {
            term,
            group: pack_name(content, id),
            players: Vec::new(),
        });
    }
    choices
}

fn pack_name(content: &Content, id: Name) -> Option<Text> {
    let pack = content
        .packs
        .iter()
        .find(|pack| Some(pack.id) == id.pack())?;
    Some(pack.name.clone())
}
