//! The options of a table, as files store them.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::bans::Bans;
use super::pool::{ALL_PACKS, check_pool_size, named_packs, with_later_packs};
use crate::base::source::Diagnostic;
use crate::base::{BotKind, MAX_SEATS, Name, shell_line};
use crate::engine::content::{
    BASE_PACK, Content, Demand, Face, ORIGINAL_PACKS, OptionValues, Sources, options_that_are_on,
};
use crate::engine::rules::{GameSetup, Rulebook, SeatSetup};
use crate::engine::state::Opening;

const DEFAULT_MODE: &str = "identity";
const DEFAULT_PLAYERS: usize = 8;

/// The flags of a Sanguosha table. Their ids have not been looked up yet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GameOptions {
    pub players: usize,
    pub mode: String,
    pub deck: String,
    /// Whose generals are in play; if empty, the mode's and every mod's. For `all`, see
    /// [`with_later_packs`].
    pub packs: Vec<String>,
    /// If any, exactly this pool.
    pub generals: Vec<String>,
    /// Generals, cards, skills and packs.
    pub ban: Vec<String>,
    /// Repeated round the seats; see [`BotKind::cycle_by_seat`].
    pub bots: Vec<BotKind>,
    /// The values of `[option.ID]`s. One that is left out has its default.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub options: BTreeMap<String, serde_json::Value>,
}

impl Default for GameOptions {
    fn default() -> GameOptions {
        GameOptions {
            players: DEFAULT_PLAYERS,
            mode: DEFAULT_MODE.into(),
            deck: BASE_PACK.into(),
            packs: Vec::new(),
            generals: Vec::new(),
            ban: Vec::new(),
            bots: vec![BotKind::Basic],
            options: BTreeMap::new(),
        }
    }
}

impl GameOptions {
    /// A checked setup in which generals are picked at random.
    pub fn resolve(&self, book: &Rulebook) -> Result<GameSetup, Diagnostic> {
        let mode = self.find_mode(book)?;
        let options = options_that_are_on(self.option_values(&book.content, mode)?);
        let bans = Bans::resolve(&self.ban, book)?;
        let mut cards = self.deck_cards(&book.content)?;
        cards.retain(|face| !bans.has_card(face.kind));
        let mut general_pool = self.general_pool(&book.content, mode)?;
        general_pool.retain(|general| !bans.has_general(*general));
        // This can't wait for the setup's own check, since the seats are allocated first.
        if self.players > MAX_SEATS {
            return Err(Diagnostic::error(GameSetup::wrong_size(self.players)));
        }
        let setup = GameSetup {
            mode,
            options,
            seats: vec![SeatSetup::default(); self.players],
            cards,
            general_pool,
            banned_skills: bans.skills,
            opening: Opening::Random,
        };
        check_players(&setup, book)?;
        check_pool_size(&setup, &book.content)?;
        setup.check(book).map_err(Diagnostic::error)?;
        Ok(setup)
    }

    pub(super) fn find_mode(&self, book: &Rulebook) -> Result<Name, Diagnostic> {
        let found = book.modes.resolve(&self.mode, &[]);
        found.map_err(|unknown| {
            let mut modes = book.content.modes.iter();
            let named =
                modes.find(|(_, mode)| mode.name.zh == self.mode || mode.name.en == self.mode);
            let help = match named.map(|(id, _)| book.modes.short_id(id)) {
                _ if !unknown.help.is_empty() => return unknown,
                Some(id) => text!("write its id, `{id}`", "请写它的 id：`{id}`"),
                None => text!(
                    "`sgs list modes` shows them all",
                    "`sgs list modes` 可列出所有模式"
                ),
            };
            unknown.help(help)
        })
    }

    fn deck_cards(&self, content: &Content) -> Result<Vec<Face>, Diagnostic> {
        let id = content.decks.resolve(&self.deck, &[])?;
        let deck = content.decks.get(id);
        Ok(deck.map(|deck| deck.cards.clone()).unwrap_or_default())
    }

    fn general_pool(&self, content: &Content, mode: Name) -> Result<Vec<Name>, Diagnostic> {
        let packs = named_packs(&self.packs, content, mode)?;
        if !self.generals.is_empty() {
            return self
                .generals
                .iter()
                .map(|written| content.generals.resolve(written, &[]))
                .collect();
        }
        if self.packs.is_empty() {
            return Ok(content.pool_of(mode));
        }
        Ok(content.pool_from(mode, &packs))
    }

    /// Every option of the mode, with its value at this table.
    pub(super) fn option_values(
        &self,
        content: &Content,
        mode: Name,
    ) -> Result<OptionValues, Diagnostic> {
        let mut chosen = Vec::new();
        for (option, value) in &self.options {
            chosen.push(content.read_option(mode, option, &as_typed(value))?);
        }
        Ok(content.option_values(mode, &chosen))
    }

    /// Stored options as they have to be typed today, when `all` may mean more than it did. `mods`
    /// are the ids of the mods that were loaded.
    pub fn as_typed_today(&self, mods: &[Name]) -> GameOptions {
        let mut typed = self.clone();
        if with_later_packs(self.packs.clone()) != self.packs {
            let mods = mods.iter().map(|id| id.as_str());
            let named = self.packs.iter().map(String::as_str);
            let packs = ORIGINAL_PACKS.into_iter().chain(mods).chain(named);
            let packs = packs.filter(|id| *id != ALL_PACKS).unique();
            typed.packs = packs.map(String::from).collect();
        }
        typed
    }

    /// The later packs that this table needs, together with those that `other_ids` name.
    pub fn demand(&self, other_ids: &[String]) -> Demand {
        let lists = [&self.packs, &self.generals, &self.ban, other_ids];
        let ids = lists.into_iter().flatten().chain([&self.mode, &self.deck]);
        let mut ids = ids.chain(self.options.keys());
        Demand::NamedIn(ids.join(" "))
    }

    pub fn bots_by_seat(&self, seed: u64) -> Vec<BotKind> {
        BotKind::cycle_by_seat(&self.bots, seed)
            .take(self.players)
            .collect()
    }

    /// The arguments after `sgs COMMAND` that give these options and this content.
    pub fn arguments(&self, sources: &Sources) -> Vec<String> {
        let mut flags = vec![("--players", self.players.to_string())];
        if self.mode != DEFAULT_MODE {
            flags.push(("--mode", self.mode.clone()));
        }
        if self.deck != BASE_PACK {
            flags.push(("--deck", self.deck.clone()));
        }
        for (option, value) in &self.options {
            flags.push(("--option", format!("{option}={}", as_typed(value))));
        }
        flags.extend([
            ("--packs", self.packs.join(",")),
            ("--generals", self.generals.join(",")),
            ("--ban", self.ban.join(",")),
            ("--bot", bot_list(&self.bots)),
        ]);
        flag_arguments(sources, flags)
    }

    /// The shell command that deals this game again. `command` is such as `["play"]`.
    pub fn command_line(&self, command: &[&str], sources: &Sources, seed: u64) -> String {
        let seed = seed.to_string();
        let arguments = self.arguments(sources);
        let mut words = vec!["sgs"];
        words.extend(command);
        words.extend(["--seed", &seed]);
        words.extend(arguments.iter().map(String::as_str));
        shell_line(words)
    }
}

fn as_typed(value: &serde_json::Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), String::from)
}

fn check_players(setup: &GameSetup, book: &Rulebook) -> Result<(), Diagnostic> {
    let Err(message) = setup.check_size(book) else {
        return Ok(());
    };
    let players = book.mode(setup.mode).players_in_place_of(DEFAULT_PLAYERS);
    let help = text!(
        "try `--players {players}`, or leave it out",
        "可改用 `--players {players}`，或不写此项"
    );
    Err(Diagnostic::error(message).help(help))
}

/// The value of `--bot` that gives these bots.
pub fn bot_list<'a>(bots: impl IntoIterator<Item = &'a BotKind>) -> String {
    let words: Vec<&str> = bots.into_iter().map(|bot| bot.word()).collect();
    words.join(",")
}

/// The arguments that load this content, and then those of `flags` that have a value.
pub fn flag_arguments(
    sources: &Sources,
    flags: impl IntoIterator<Item = (&'static str, String)>,
) -> Vec<String> {
    let mut arguments = Vec::new();
    for folder in &sources.mods {
        push_flag(&mut arguments, "--mod", folder.display().to_string());
    }
    for assignment in &sources.sets {
        push_flag(&mut arguments, "--set", assignment.clone());
    }
    for (flag, value) in flags {
        push_flag(&mut arguments, flag, value);
    }
    arguments
}

fn push_flag(arguments: &mut Vec<String>, flag: &str, value: String) {
    if value.starts_with('-') {
        // As an argument of its own, the value would be taken for another flag.
        arguments.push(format!("{flag}={value}"));
    } else if !value.is_empty() {
        arguments.push(flag.into());
        arguments.push(value);
    }
}
