//! The options of a live game, as a record keeps them and a lobby's form sets them.

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::base::source::Diagnostic;
use crate::base::{MAX_SEATS, Name, Text};
use crate::engine::bot::{BotOptions, Bots};
use crate::engine::content::Catalog;
use crate::engine::lua::Program;
use crate::engine::options::{GameOptions, SimOptions};
use crate::engine::rules::{GameSetup, Rulebook};
use crate::engine::state::State;
use crate::play::games::options::{bot_choices, read_options, write_options};
use crate::play::record::Seed;
use crate::protocol::{Options, Rule, Setting, SettingChoice, SettingKind, Term};

pub const DEFAULT_PLAYERS: usize = 5;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct HostOptions {
    #[serde(flatten)]
    pub sim: SimOptions,
    /// The first seat's.
    pub general: Option<String>,
    /// Generals are dealt, and not chosen.
    pub random_generals: bool,
}

impl HostOptions {
    pub fn read(options: &Options) -> Result<HostOptions, Diagnostic> {
        let mut usual = HostOptions::default().write();
        usual["players"] = DEFAULT_PLAYERS.into();
        read_options(options, usual)
    }

    pub fn write(&self) -> Options {
        write_options(self)
    }

    pub(super) fn resolve(&self, book: &Rulebook) -> Result<GameSetup, Diagnostic> {
        let mut setup = self.sim.table.resolve(book)?;
        setup.seats[0].general = self
            .general
            .as_ref()
            .map(|id| book.content.generals.resolve(id, &[]))
            .transpose()?;
        setup.choose_generals = !self.random_generals;
        Ok(setup)
    }

    pub(super) fn deal(&self, book: &Rulebook, seed: Seed) -> Result<State, Diagnostic> {
        let setup = self.resolve(book)?;
        Ok(match seed {
            Seed::Number(seed) => self.sim.deal(&setup, book, seed),
            Seed::Key(_) => setup.deal(book, seed.random(0)),
        })
    }

    pub(super) fn bots(&self, program: &Program, seed: Seed) -> Bots {
        let table = GameOptions {
            players: self.sim.table.players.min(MAX_SEATS),
            ..self.sim.table.clone()
        };
        let options = BotOptions {
            hints: !self.sim.no_hints,
            ..BotOptions::default()
        };
        Bots::new(
            program,
            &table.bots_by_seat(seed.for_bots()),
            seed.for_bots(),
            options,
        )
    }
}

pub(super) fn form(book: &Rulebook) -> Vec<Setting> {
    let (content, usual) = (&book.content, GameOptions::default());
    let plain = |term| SettingChoice {
        term,
        ..SettingChoice::default()
    };
    let mut modes = choices(book, "mode", &content.modes, |mode| Some(&mode.name));
    for (choice, (_, mode)) in modes.iter_mut().zip(content.modes.iter()) {
        choice.players = mode.tables.keys().copied().collect();
    }
    let generals = choices(book, "general", &content.generals, |general| {
        (!general.hidden).then_some(&general.name)
    });
    let has_generals = |pack: Name| {
        content
            .generals
            .iter()
            .any(|(id, _)| id.pack() == Some(pack))
    };
    let packs = content.packs.iter().filter(|pack| has_generals(pack.id));
    let usual_packs = packs
        .clone()
        .filter(|pack| !pack.is_bundled() || pack.id == name!("standard"));
    let usual_packs: Vec<Name> = usual_packs.map(|pack| pack.id).collect();
    let packs = packs
        .map(|pack| plain(Term::new(pack.id, pack.name.clone())))
        .collect();
    let bans = [
        generals.clone(),
        choices(book, "card", &content.cards, |card| Some(&card.name)),
    ]
    .concat();
    let decks = choices(book, "deck", &content.decks, |deck| Some(&deck.name));
    let players = SettingKind::Number {
        min: 2,
        max: MAX_SEATS as i64,
    };
    let settings = [
        (
            "players",
            text!("Players", "人数"),
            players,
            json!(DEFAULT_PLAYERS),
        ),
        (
            "mode",
            text!("Mode", "模式"),
            SettingKind::One { choices: modes },
            json!(usual.mode),
        ),
        (
            "deck",
            text!("Deck", "牌堆"),
            SettingKind::One { choices: decks },
            json!(usual.deck),
        ),
        (
            "packs",
            text!("Packs", "扩展包"),
            SettingKind::Many { choices: packs },
            json!(usual_packs),
        ),
        (
            "generals",
            text!("Only these generals", "仅限这些武将"),
            SettingKind::Many { choices: generals },
            json!([]),
        ),
        (
            "ban",
            text!("Bans", "禁用"),
            SettingKind::Many { choices: bans },
            json!([]),
        ),
        (
            "bots",
            text!("Bots", "电脑玩家"),
            bot_choices(),
            json!(usual.bots),
        ),
    ];
    settings
        .map(|(key, name, kind, default)| Setting {
            key: key.into(),
            name,
            kind,
            default,
        })
        .into()
}

/// Those that `name` names, under their packs.
fn choices<T>(
    book: &Rulebook,
    kind: &str,
    all: &Catalog<T>,
    name: impl Fn(&T) -> Option<&Text>,
) -> Vec<SettingChoice> {
    let choice = |(id, definition): (Name, &T)| {
        let term = Term {
            rule: Some(Rule::key(kind, id)),
            ..Term::new(all.short_id(id), name(definition)?.clone())
        };
        let pack = book
            .content
            .packs
            .iter()
            .find(|pack| Some(pack.id) == id.pack());
        Some(SettingChoice {
            term,
            group: pack.map(|pack| pack.name.clone()),
            players: Vec::new(),
        })
    };
    all.iter().filter_map(choice).collect()
}
