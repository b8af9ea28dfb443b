//! Plays one bot game after another on one thread.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::transcript::Transcript;
use super::{GameOptions, Problem};
use crate::bot::{BotKind, BotOptions, Bots};
use crate::content::Sources;
use crate::rules::{Game, Rulebook, Settings, Setup, SharedController};
use crate::script::Program;
use crate::state::{Ending, State};
use crate::table::{Digest, MAX_SEATS, Name, Random};

/// The streams of a game's seed.
pub(super) const DEAL_STREAM: u64 = 0;
pub(super) const CAST_STREAM: u64 = 1;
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
        let flags = [("--no-hints", self.no_hints), ("--mix-skills", self.mix_skills)];
        flags.into_iter().filter(|(_, given)| *given).map(|(flag, _)| flag).collect()
    }

    pub fn deal(&self, setup: &Setup, book: &Rulebook, seed: u64) -> State {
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
        let given = if donations == 0 { own } else { random.pick(own).map_or(own, std::slice::from_ref) };
        let new: Vec<Name> = given.iter().copied().filter(|skill| !skills.contains(skill)).collect();
        donations += usize::from(!new.is_empty());
        skills.extend(new);
    }
    skills
}

/// A player as dealt, whatever they turned into later.
#[derive(Clone, Copy, Debug)]
pub struct Finisher {
    pub general: Option<Name>,
    pub role: Option<Name>,
    pub bot: BotKind,
    /// The place in turn order, from 0.
    pub position: usize,
    pub won: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Played {
    /// By seat.
    pub players: SmallVec<[Finisher; MAX_SEATS]>,
    /// Absent if the game could not be finished.
    pub ending: Option<Ending>,
    pub turns: u32,
    pub rounds: u32,
    pub digest: Digest,
    pub problems: Vec<Problem>,
}

pub struct Runner<'a> {
    program: &'a Program,
    options: &'a SimOptions,
    transcript: Option<Transcript>,
    settings: Settings,
    pub(super) game: Rc<Game>,
}

impl<'a> Runner<'a> {
    pub fn new(program: &'a Program, options: &'a SimOptions, verify: bool, transcript: Option<Transcript>) -> Self {
        let settings = Settings {
            keep_position: options.table.bots.iter().any(|bot| bot.needs_position()),
            log: transcript.is_some(),
            trace: transcript.as_ref().is_some_and(|transcript| transcript.trace),
            verify,
        };
        Runner { program, options, transcript, settings, game: program.game() }
    }

    /// A panic is a fault of the engine's, but it costs one game and not the run, and its seed is told.
    pub fn play(&mut self, setup: &Setup, seed: u64) -> Played {
        let played = catch_unwind(AssertUnwindSafe(|| self.try_play(setup, seed)));
        let played = played.unwrap_or_else(|panic| {
            self.game = self.program.game();
            let words = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            Err(words.unwrap_or("panic").to_string())
        });
        played.unwrap_or_else(|what| Played { problems: vec![Problem::of_engine(&what, seed)], ..Played::default() })
    }

    fn try_play(&self, setup: &Setup, seed: u64) -> Result<Played, String> {
        let (game, kinds) = (&self.game, self.options.table.bots_by_seat(seed));
        let state = self.options.deal(setup, &game.book, seed);
        let finisher = |(seat, &bot)| {
            let player = state.player(seat);
            Finisher { general: player.general, role: player.role, bot, position: state.position(seat), won: false }
        };
        let mut players: SmallVec<_> = state.seats().zip(&kinds).map(finisher).collect();
        let bot_options = BotOptions { hints: !self.options.no_hints, ..BotOptions::default() };
        let bots = Bots::new(self.program, &kinds, seed, bot_options);
        let controller: SharedController = match &self.transcript {
            Some(transcript) => Rc::new(RefCell::new(transcript.begin(seed, &state, bots))),
            None => Rc::new(RefCell::new(bots)),
        };
        game.settings.set(self.settings);
        game.load(state).map_err(|reason| reason.en)?;
        let outcome = game.run(controller).ok_or("the game stopped before its end")?;

        let mut problems: Vec<_> = game.take_faults().iter().map(|fault| Problem::of_script(fault, seed)).collect();
        problems.extend(game.violation().map(|what| Problem::of_engine(&what, seed)));
        let State { turns, round: rounds, mut digest, .. } = *game.state();
        digest.add(turns.into());
        for seat in outcome.winners.iter() {
            digest.add(seat.0.into());
            players.get_mut(seat.index()).into_iter().for_each(|player: &mut Finisher| player.won = true);
        }
        Ok(Played { players, ending: Some(outcome.ending), turns, rounds, digest, problems })
    }
}
