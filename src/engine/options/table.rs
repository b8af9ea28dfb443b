//! The options of a table and of a simulation, as files store them.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::pool::{ALL_PACKS, check_pool_size, named_packs, with_later_packs};
use crate::base::source::Diagnostic;
use crate::base::{BotKind, MAX_SEATS, Name, Random, did_you_mean, shell_line};
use crate::engine::content::{
    BASE_PACK, Catalog, Content, Demand, Face, ORIGINAL_PACKS, OptionValues, Sources,
    options_that_are_on,
};
use crate::engine::rules::{GameSetup, Rulebook, SeatSetup};
use crate::engine::state::{Opening, State};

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
        let mode = book.modes.resolve(&self.mode, &[])?;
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

fn is_from_any(packs: &[Name], id: Name) -> bool {
    id.pack().is_some_and(|pack| packs.contains(&pack))
}

/// The full ids of what `--ban` names. Banning a pack bans its generals and cards.
#[derive(Clone, Default)]
struct Bans {
    packs: Vec<Name>,
    generals: Vec<Name>,
    cards: Vec<Name>,
    skills: Vec<Name>,
}

impl Bans {
    /// An id bans everything that has it, such as both a general and a card. Where anything else
    /// has it, though, it spares the later packs.
    fn resolve(ids: &[String], book: &Rulebook) -> Result<Bans, Diagnostic> {
        let mut bans = Bans::default();
        for written in ids {
            let all = Bans::of_id(written, book)?;
            if all.count() == 0 {
                return Err(unknown_ban(written, book));
            }
            let earlier = all.without_later_packs(&book.content);
            bans.add(if earlier.count() > 0 { earlier } else { all });
        }
        Ok(bans)
    }

    fn of_id(written: &str, book: &Rulebook) -> Result<Bans, Diagnostic> {
        let content = &book.content;
        let mut bans = Bans::default();
        let mut pack_ids = content.packs.iter().map(|pack| pack.id);
        bans.packs
            .extend(pack_ids.find(|id| id.as_str() == written));
        ban_if_known(written, &content.generals, &mut bans.generals)?;
        ban_if_known(written, &content.cards, &mut bans.cards)?;
        ban_if_known(written, &book.skills, &mut bans.skills)?;
        Ok(bans)
    }

    fn without_later_packs(&self, content: &Content) -> Bans {
        let later_packs = content.scopes.later_packs();
        let mut bans = self.clone();
        bans.packs.retain(|pack| !later_packs.contains(pack));
        for ids in [&mut bans.generals, &mut bans.cards, &mut bans.skills] {
            ids.retain(|id| !is_from_any(later_packs, *id));
        }
        bans
    }

    fn add(&mut self, other: Bans) {
        self.packs.extend(other.packs);
        self.generals.extend(other.generals);
        self.cards.extend(other.cards);
        self.skills.extend(other.skills);
    }

    fn count(&self) -> usize {
        self.packs.len() + self.generals.len() + self.cards.len() + self.skills.len()
    }

    fn has_general(&self, id: Name) -> bool {
        self.generals.contains(&id) || is_from_any(&self.packs, id)
    }

    fn has_card(&self, id: Name) -> bool {
        self.cards.contains(&id) || is_from_any(&self.packs, id)
    }
}

/// An id that the catalog lacks is no error, since another catalog may have it. But an ambiguous
/// one is an error.
fn ban_if_known<T>(
    written: &str,
    catalog: &Catalog<T>,
    banned: &mut Vec<Name>,
) -> Result<(), Diagnostic> {
    let is_ambiguous = Name::existing(written).is_some_and(|id| catalog.with_bare_id(id).len() > 1);
    match catalog.resolve(written, &[]) {
        Ok(id) => banned.push(id),
        Err(error) if is_ambiguous => return Err(error),
        Err(_) => {}
    }
    Ok(())
}

fn unknown_ban(written: &str, book: &Rulebook) -> Diagnostic {
    let content = &book.content;
    let pack_ids = content.packs.iter().map(|pack| pack.id);
    let known = pack_ids
        .chain(content.generals.ids())
        .chain(content.cards.ids())
        .chain(book.skills.ids());
    let message = text!(
        "--ban: no general, card, skill or pack is called `{written}`",
        "--ban：没有名为 `{written}` 的武将、卡牌、技能或扩展包"
    );
    let suggestion = did_you_mean(written, known.map(|id| id.spelled_like(written)));
    Diagnostic::error(message).help(suggestion)
}

/// The stream of a game's seed that deals the game and then runs it.
pub const DEAL_STREAM: u64 = 0;
/// The stream of a game's seed that chooses who plays with what, before the deal.
pub const LINEUP_STREAM: u64 = 1;
/// Under `--mix-skills`, each seat gets skills from this many generals.
const MIXED_GENERALS: usize = 3;

/// The options of a simulation. With the content and a seed, they decide a game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SimOptions {
    #[serde(flatten)]
    pub table: GameOptions,
    /// The bots ignore the `hints` of cards and skills.
    #[serde(default)]
    pub no_hints: bool,
    /// Each seat gets the skills of several generals.
    #[serde(default)]
    pub mix_skills: bool,
}

impl SimOptions {
    /// The shell command that plays one seed again. `command` is such as `["sim", "--verify"]`.
    pub fn command_line(&self, command: &[&str], sources: &Sources, seed: u64) -> String {
        let mut words = command.to_vec();
        words.extend(["--games", "1"]);
        words.extend(self.flags());
        self.table.command_line(&words, sources, seed)
    }

    /// The flags for the options that only a simulation has.
    pub fn flags(&self) -> Vec<&'static str> {
        let mut flags = Vec::new();
        if self.no_hints {
            flags.push("--no-hints");
        }
        if self.mix_skills {
            flags.push("--mix-skills");
        }
        flags
    }

    pub fn deal(&self, setup: &GameSetup, book: &Rulebook, seed: u64) -> State {
        let deal_random = Random::new(seed, DEAL_STREAM);
        if !self.mix_skills {
            return setup.deal(book, deal_random);
        }
        let mut skill_random = Random::new(seed, LINEUP_STREAM);
        let mut mixed = setup.clone();
        for seat in &mut mixed.seats {
            seat.skills = Some(mix_of_skills(&setup.general_pool, book, &mut skill_random));
        }
        mixed.deal(book, deal_random)
    }
}

/// All the skills of one random general, and one skill of each of a few others.
fn mix_of_skills(pool: &[Name], book: &Rulebook, random: &mut Random) -> Vec<Name> {
    let mut remaining = pool.to_vec();
    let mut skills = Vec::new();
    let mut generals_used = 0;
    while generals_used < MIXED_GENERALS && !remaining.is_empty() {
        let general = remaining.swap_remove(random.below(remaining.len()));
        let own_skills = &book.working_skills_of(general);
        if generals_used == 0 {
            // Some skills work only beside another of their general's, so the first gives them all.
            skills.extend_from_slice(own_skills);
            if !skills.is_empty() {
                generals_used += 1;
            }
        } else if let Some(skill) = random.pick(own_skills)
            && !skills.contains(skill)
        {
            skills.push(*skill);
            generals_used += 1;
        }
    }
    skills
}
