//! The options that set up a table, as people write them, and what they mean for the loaded content.

use serde::{Deserialize, Serialize};

use crate::base::source::Diagnostic;
use crate::base::{MAX_SEATS, Name, Random, did_you_mean, shell_line};
use crate::engine::bot::BotKind;
use crate::engine::content::{BASE_PACK, Content, Sources, suggest};
use crate::engine::rules::{GameSetup, Rulebook, SeatSetup};
use crate::engine::state::State;

const DEFAULT_MODE: &str = "identity";
const ALL_PACKS: &str = "all";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GameOptions {
    pub players: usize,
    pub mode: String,
    pub deck: String,
    /// Whose generals are in play; if empty, the base pack's and every mod's.
    pub packs: Vec<String>,
    /// If any, exactly this pool.
    pub generals: Vec<String>,
    /// Generals, cards, skills and packs.
    pub ban: Vec<String>,
    /// Dealt round the seats.
    pub bots: Vec<BotKind>,
}

impl Default for GameOptions {
    fn default() -> GameOptions {
        GameOptions {
            players: 8,
            mode: DEFAULT_MODE.into(),
            deck: BASE_PACK.into(),
            packs: Vec::new(),
            generals: Vec::new(),
            ban: Vec::new(),
            bots: vec![BotKind::Basic],
        }
    }
}

impl GameOptions {
    /// A checked setup in which generals are dealt at random.
    pub fn resolve(&self, book: &Rulebook) -> Result<GameSetup, Diagnostic> {
        let content = &book.content;
        let bans = Bans::resolve(&self.ban, book)?;
        let deck = content.decks.get(content.decks.resolve(&self.deck, &[])?);
        let cards = deck
            .into_iter()
            .flat_map(|deck| &deck.cards)
            .filter(|face| !bans.cover(&bans.cards, face.kind));
        let mut general_pool = self.pool(content)?;
        general_pool.retain(|general| !bans.cover(&bans.generals, *general));
        if self.players > MAX_SEATS {
            return Err(Diagnostic::error(GameSetup::wrong_size(self.players)));
        }
        let setup = GameSetup {
            mode: book.modes.resolve(&self.mode, &[])?,
            seats: vec![SeatSetup::default(); self.players],
            cards: cards.copied().collect(),
            general_pool,
            banned_skills: bans.skills,
            choose_generals: false,
        };
        setup.check(book).map_err(Diagnostic::error)?;
        Ok(setup)
    }

    fn pool(&self, content: &Content) -> Result<Vec<Name>, Diagnostic> {
        let packs = self.packs_in_play(content)?;
        if !self.generals.is_empty() {
            return self
                .generals
                .iter()
                .map(|written| content.generals.resolve(written, &[]))
                .collect();
        }
        let in_play = |id: Name| id.pack().is_some_and(|pack| packs.contains(&pack));
        Ok(content
            .generals
            .iter()
            .filter(|(id, general)| !general.hidden && in_play(*id))
            .map(|(id, _)| id)
            .collect())
    }

    fn packs_in_play(&self, content: &Content) -> Result<Vec<Name>, Diagnostic> {
        let mut known: Vec<&str> = content.packs.iter().map(|pack| pack.id.as_str()).collect();
        known.push(ALL_PACKS);
        if let Some(unknown) = self
            .packs
            .iter()
            .find(|written| !known.contains(&written.as_str()))
        {
            let error = Diagnostic::error(text!(
                "unknown pack `{unknown}`",
                "未知的扩展包 `{unknown}`"
            ));
            return Err(error.help(suggest(unknown, &known)));
        }
        let in_play = content
            .packs
            .iter()
            .filter(|pack| match self.packs.as_slice() {
                [] => !pack.is_bundled() || pack.id.as_str() == BASE_PACK,
                packs => packs
                    .iter()
                    .any(|written| written == ALL_PACKS || written == pack.id.as_str()),
            });
        Ok(in_play.map(|pack| pack.id).collect())
    }

    pub fn bots_by_seat(&self, seed: u64) -> Vec<BotKind> {
        BotKind::round_the_table(&self.bots, seed)
            .take(self.players)
            .collect()
    }

    /// The words of `sgs COMMAND...` that give these options and this content.
    pub fn arguments(&self, sources: &Sources) -> Vec<String> {
        let default = GameOptions::default();
        let unless = |value: &String, default: &String| {
            if value == default {
                String::new()
            } else {
                value.clone()
            }
        };
        let flags = [
            ("--players", self.players.to_string()),
            ("--mode", unless(&self.mode, &default.mode)),
            ("--deck", unless(&self.deck, &default.deck)),
            ("--packs", self.packs.join(",")),
            ("--generals", self.generals.join(",")),
            ("--ban", self.ban.join(",")),
            ("--bot", bot_list(&self.bots)),
        ];
        flag_words(sources, flags)
    }

    /// The shell command that deals this game again. `command` is such as `["play"]`.
    pub fn command_line(&self, command: &[&str], sources: &Sources, seed: u64) -> String {
        let (seed, arguments) = (seed.to_string(), self.arguments(sources));
        let words = ["sgs"]
            .iter()
            .chain(command)
            .copied()
            .chain(["--seed", &seed]);
        shell_line(words.chain(arguments.iter().map(String::as_str)))
    }
}

pub fn bot_list<'a>(bots: impl IntoIterator<Item = &'a BotKind>) -> String {
    bots.into_iter()
        .map(|bot| bot.word())
        .collect::<Vec<_>>()
        .join(",")
}

/// The flags that load this content, and then those of `flags` that have a value.
pub fn flag_words(
    sources: &Sources,
    flags: impl IntoIterator<Item = (&'static str, String)>,
) -> Vec<String> {
    let mods = sources
        .mods
        .iter()
        .map(|folder| ("--mod", folder.display().to_string()));
    let sets = sources
        .sets
        .iter()
        .map(|assignment| ("--set", assignment.clone()));
    let given = mods
        .chain(sets)
        .chain(flags)
        .filter(|(_, value)| !value.is_empty());
    let words = |(flag, value): (&str, String)| match value.starts_with('-') {
        true => vec![format!("{flag}={value}")],
        false => vec![flag.to_string(), value],
    };
    given.flat_map(words).collect()
}

#[derive(Default)]
struct Bans {
    packs: Vec<Name>,
    generals: Vec<Name>,
    cards: Vec<Name>,
    skills: Vec<Name>,
}

impl Bans {
    /// An id bans everything that has it.
    fn resolve(ids: &[String], book: &Rulebook) -> Result<Bans, Diagnostic> {
        let content = &book.content;
        let packs = || content.packs.iter().map(|pack| pack.id);
        let mut bans = Bans::default();
        for written in ids {
            let before = bans.count();
            bans.packs
                .extend(packs().find(|pack| pack.as_str() == written));
            let bare = Name::existing(written).unwrap_or(name!(""));
            for (list, found, namesakes) in [
                (
                    &mut bans.generals,
                    content.generals.resolve(written, &[]),
                    content.generals.namesakes(bare),
                ),
                (
                    &mut bans.cards,
                    content.cards.resolve(written, &[]),
                    content.cards.namesakes(bare),
                ),
                (
                    &mut bans.skills,
                    book.skills.resolve(written, &[]),
                    book.skills.namesakes(bare),
                ),
            ] {
                match found {
                    Err(ambiguous) if namesakes.len() > 1 => return Err(ambiguous),
                    found => list.extend(found.ok()),
                }
            }
            if bans.count() == before {
                let generals = content.generals.iter().map(|(id, _)| id);
                let ids = generals
                    .chain(content.cards.iter().map(|(id, _)| id))
                    .chain(packs());
                let ids = ids.chain(book.skills.iter().map(|(id, _)| id));
                let spelling = |id: Name| {
                    if written.contains(':') {
                        id.as_str()
                    } else {
                        id.bare().as_str()
                    }
                };
                let unknown = text!(
                    "--ban: no general, card, skill or pack is called `{written}`",
                    "--ban：没有名为 `{written}` 的武将、卡牌、技能或扩展包"
                );
                return Err(
                    Diagnostic::error(unknown).help(did_you_mean(written, ids.map(spelling)))
                );
            }
        }
        Ok(bans)
    }

    fn count(&self) -> usize {
        self.packs.len() + self.generals.len() + self.cards.len() + self.skills.len()
    }

    fn cover(&self, listed: &[Name], id: Name) -> bool {
        listed.contains(&id) || id.pack().is_some_and(|pack| self.packs.contains(&pack))
    }
}

/// The streams of a game's seed.
pub const DEAL_STREAM: u64 = 0;
pub const CAST_STREAM: u64 = 1;
const DONORS: usize = 3;

/// With the content and a seed, this decides a game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SimOptions {
    #[serde(flatten)]
    pub table: GameOptions,
    #[serde(default)]
    pub no_hints: bool,
    #[serde(default)]
    pub mix_skills: bool,
}

impl SimOptions {
    /// The shell command that plays one seed again. `command` is such as `["sim", "--verify"]`.
    pub fn command_line(&self, command: &[&str], sources: &Sources, seed: u64) -> String {
        let words = [command, &["--games", "1"], &self.flags()].concat();
        self.table.command_line(&words, sources, seed)
    }

    pub fn flags(&self) -> Vec<&'static str> {
        let flags = [
            ("--no-hints", self.no_hints),
            ("--mix-skills", self.mix_skills),
        ];
        flags
            .into_iter()
            .filter(|(_, given)| *given)
            .map(|(flag, _)| flag)
            .collect()
    }

    pub fn deal(&self, setup: &GameSetup, book: &Rulebook, seed: u64) -> State {
        let random = Random::new(seed, DEAL_STREAM);
        if !self.mix_skills {
            return setup.deal(book, random);
        }
        let (mut mixed, mut casting) = (setup.clone(), Random::new(seed, CAST_STREAM));
        for seat in &mut mixed.seats {
            seat.skills = Some(mix_of_skills(&setup.general_pool, book, &mut casting));
        }
        mixed.deal(book, random)
    }
}

/// Skills from a few generals.
fn mix_of_skills(pool: &[Name], book: &Rulebook, random: &mut Random) -> Vec<Name> {
    let (mut donors, mut skills) = (pool.to_vec(), Vec::new());
    let mut donations = 0;
    while donations < DONORS && !donors.is_empty() {
        let own = book.skills_of(donors.swap_remove(random.below(donors.len())));
        // Some skills work only beside another of their general's, so the first donor gives all.
        let given = if donations == 0 {
            own
        } else {
            random.pick(own).map_or(own, std::slice::from_ref)
        };
        let new: Vec<Name> = given
            .iter()
            .copied()
            .filter(|skill| !skills.contains(skill))
            .collect();
        donations += usize::from(!new.is_empty());
        skills.extend(new);
    }
    skills
}
