//! The form with which a lobby sets up a game.

use serde_json::json;

use super::options::{DEFAULT_PLAYERS, option_key};
use crate::base::{MAX_SEATS, Name, Text};
use crate::engine::content::{
    BASE_PACK, Catalog, Content, ModeInfo, OptionKind, OptionValue, Pack, TableOption,
};
use crate::engine::options::GameOptions;
use crate::play::games::options::bot_setting;
use crate::protocol::{Options, Rule, Setting, SettingChoice, SettingKind, Term};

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
            rule: None,
        },
        Setting {
            key: "mode".into(),
            name: text!("Mode", "模式"),
            kind: SettingKind::One {
                choices: mode_choices(content),
            },
            default: json!(defaults.mode),
            rule: None,
        },
        Setting {
            key: "deck".into(),
            name: text!("Deck", "牌堆"),
            kind: SettingKind::One { choices: decks },
            default: json!(defaults.deck),
            rule: None,
        },
        pack_setting(content),
        Setting {
            key: "generals".into(),
            name: text!("Only these generals", "仅限这些武将"),
            kind: SettingKind::Many {
                choices: generals.clone(),
            },
            default: json!([]),
            rule: None,
        },
        Setting {
            key: "ban".into(),
            name: text!("Bans", "禁用"),
            kind: SettingKind::Many {
                choices: [generals, cards].concat(),
            },
            default: json!([]),
            rule: None,
        },
        bot_setting(&defaults.bots),
    ]
}

fn mode_choices(content: &Content) -> Vec<SettingChoice> {
    let mut modes = choices(content, "mode", &content.modes, |mode| Some(&mode.name));
    for (choice, (id, mode)) in modes.iter_mut().zip(content.modes.iter()) {
        choice.players = mode.tables.keys().copied().collect();
        choice.defaults = mode_defaults(content, id, mode);
        let options = content.options_of(id);
        choice.settings = options
            .map(|option| option_setting(content, option))
            .collect();
    }
    modes
}

/// Where a mode's table differs from the form's own defaults.
fn mode_defaults(content: &Content, id: Name, mode: &ModeInfo) -> Options {
    let table = &mode.table;
    let mut defaults = deck_default(content, table.deck);
    if let Some(players) = table.players {
        defaults.insert("players".into(), json!(players));
    }
    let mut packs = content.packs_of(id);
    packs.retain(|pack| brings_generals(content, *pack));
    if packs != usual_packs(content) {
        defaults.insert("packs".into(), json!(packs));
    }
    if !table.generals.is_empty() {
        let generals = table.generals.iter();
        let ids: Vec<Name> = generals.map(|id| content.generals.short_id(*id)).collect();
        defaults.insert("generals".into(), json!(ids));
    }
    defaults
}

fn deck_default(content: &Content, deck: Option<Name>) -> Options {
    let mut defaults = Options::new();
    if let Some(deck) = deck {
        defaults.insert("deck".into(), json!(content.decks.short_id(deck)));
    }
    defaults
}

fn option_setting(content: &Content, option: &TableOption) -> Setting {
    let choice = |value: OptionValue, name: Text| SettingChoice {
        term: Term::new(value.to_string(), name),
        defaults: deck_default(content, option.deck_with(value)),
        ..SettingChoice::default()
    };
    let kind = match &option.kind {
        OptionKind::Flag => SettingKind::One {
            choices: vec![
                choice(OptionValue::Flag(false), text!("Off", "关闭")),
                choice(OptionValue::Flag(true), text!("On", "开启")),
            ],
        },
        OptionKind::Number { min, max } => SettingKind::Number {
            min: i64::from(*min),
            max: i64::from(*max),
        },
        OptionKind::Choice(all) => SettingKind::One {
            choices: all
                .iter()
                .map(|one| choice(OptionValue::Choice(one.id), one.name.clone()))
                .collect(),
        },
    };
    Setting {
        key: option_key(content.options.short_id(option.id).as_str()),
        name: option.name.clone(),
        kind,
        default: option.default.to_json(),
        rule: Some(Rule::key("option", option.id)),
    }
}

fn pack_setting(content: &Content) -> Setting {
    let mut choices = Vec::new();
    for pack in &content.packs {
        if brings_generals(content, pack.id) {
            choices.push(SettingChoice {
                term: Term::new(pack.id, pack.name.clone()),
                ..SettingChoice::default()
            });
        }
    }
    Setting {
        key: "packs".into(),
        name: text!("Packs", "扩展包"),
        kind: SettingKind::Many { choices },
        default: json!(usual_packs(content)),
        rule: None,
    }
}

/// Those that are chosen to begin with: the base pack and the mods, but for a mod whose generals
/// are for its own mode.
fn usual_packs(content: &Content) -> Vec<Name> {
    let is_exclusive = |pack: &Pack| {
        let mut modes = content.modes.iter();
        modes.any(|(id, mode)| mode.table.is_exclusive && id.pack() == Some(pack.id))
    };
    let mut packs = Vec::new();
    for pack in &content.packs {
        let is_usual = !pack.is_bundled() || pack.id.as_str() == BASE_PACK;
        if is_usual && !is_exclusive(pack) && brings_generals(content, pack.id) {
            packs.push(pack.id);
        }
    }
    packs
}

/// Whether a pack has generals, or enters those of other packs in a mode.
fn brings_generals(content: &Content, pack: Name) -> bool {
    let modes = content.modes.iter();
    let entrants = modes.filter_map(|(_, mode)| mode.table.entrants.as_ref());
    let mut entering_packs = entrants.flat_map(|entrants| entrants.generals.values());
    content.generals.ids().any(|id| id.pack() == Some(pack))
        || entering_packs.any(|entering| *entering == Some(pack))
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
            ..SettingChoice::default()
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
