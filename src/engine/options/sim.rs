//! The options of a simulation, and how it deals a game.

use serde::{Deserialize, Serialize};

use super::GameOptions;
use crate::base::{Name, Random};
use crate::engine::content::Sources;
use crate::engine::rules::{GameSetup, Rulebook};
use crate::engine::state::State;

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
