//! The controller of training games. It takes the subject's decisions at random and collects
//! samples of them, and lets `basic` answer everything else.

use std::rc::Rc;
use std::sync::Arc;

use super::close_calls::BestCases;
use super::fit::Horizon;
use super::sample::Sample;
use super::subject::LessonSubject;
use super::trial::LearningTrial;
use super::{fit, table};
use crate::base::{Name, Random};
use crate::engine::bot::basic::{Basic, ModeQuestion, is_learned};
use crate::engine::bot::knowledge::{Knowledge, Lessons};
use crate::engine::bot::lesson::{Decision, DecisionKey, LearnedDecision, Lesson, Occasion};
use crate::engine::bot::profile::Profile;
use crate::engine::rules::{
    Action, Answer, Ask, Controller, Game, Interrupt, Offer, Rulebook, Selection, Topic,
};
use crate::engine::state::{Place, Stage, State};

/// How many samples are wanted of a decision if they all agree, and if they don't.
const SAMPLES_IF_ALIKE: usize = 12;
const SAMPLES_IF_VARIED: usize = 28;
/// An effect that comes later is noisier, and needs more.
const SAMPLES_IF_LINGERING: usize = 36;
/// A skill that may or may not pay off within its turn gets up to this many, with or without options.
const SAMPLES_IF_IN_DOUBT: usize = 90;
/// A decision with options needs samples for each, so each gets at most this many.
const MAX_SAMPLES_PER_OPTION: usize = 18;
/// The most samples of a decision from one game, so that no one table counts for too much.
const MAX_SAMPLES_PER_GAME: usize = 10;
/// The most pairs of a decision and an option that are learned, since some scripts make options up
/// as they go.
const MAX_DECISIONS: usize = 16;
/// Later in a play phase the subject is left alone, so that a free skill doesn't fill the game.
const MAX_ACTIONS_PER_PHASE: u32 = 4;
/// How many random selections are tried at one question in the play phase, and at any other.
const SELECTIONS_IN_PLAY_PHASE: usize = 2;
const SELECTIONS_ELSEWHERE: usize = 3;
/// In this many games, an offer with no targets or options is tried only once at each question.
/// Samples from one question show nothing of what the result depends on.
const GAMES_WITH_SINGLE_SAMPLES: u64 = 8;
/// Once in this many times, the game itself goes on without the decision that was tried.
const SKIP_ONE_IN: usize = 3;

/// The streams of a training game's seed that set up its table, and that make the trainer's picks.
const TABLE_STREAM: u64 = 0;
const TRAINER_STREAM: u64 = 1;

/// The lesson so far, which is the only one that `basic` knows in training.
struct PartialLesson {
    subject: Name,
    lesson: Lesson,
}

impl Lessons for PartialLesson {
    fn lesson(&self, subject: Name) -> Option<&Lesson> {
        (subject == self.subject).then_some(&self.lesson)
    }
}

fn basic_knowing(book: Arc<Rulebook>, subject: Name, lesson: Lesson) -> Basic {
    let lessons = Rc::new(PartialLesson { subject, lesson });
    Basic::new(Knowledge::new(book, lessons))
}

/// The samples of one option of one decision.
struct DecisionSamples {
    decision: Decision,
    option: Option<Name>,
    occasion: Option<Occasion>,
    /// As of the last game, it needs [`SAMPLES_IF_IN_DOUBT`].
    is_in_doubt: bool,
    samples: Vec<Sample>,
    /// How many samples there were when the current game began.
    count_before_game: usize,
}

pub struct Trainer {
    subject: LessonSubject,
    basic: Basic,
    /// The current game's, which counts up from 0.
    seed: u64,
    random: Random,
    collected: Vec<DecisionSamples>,
    /// See [`Lesson::picks_delayed`].
    picks_delayed: bool,
    /// It interrupts the game instead of starting a turn beyond these.
    pub turns_left: u32,
}

impl Trainer {
    pub fn new(book: Arc<Rulebook>, subject: LessonSubject) -> Trainer {
        Trainer {
            basic: basic_knowing(book, subject.id, Lesson::default()),
            subject,
            seed: 0,
            random: Random::new(0, TRAINER_STREAM),
            collected: Vec::new(),
            picks_delayed: false,
            turns_left: 0,
        }
    }

    /// Returns the state to start the game from.
    pub fn begin_game(&mut self, seed: u64) -> State {
        self.seed = seed;
        self.random = Random::new(seed, TRAINER_STREAM);
        for entry in &mut self.collected {
            entry.count_before_game = entry.samples.len();
        }
        let book = &self.basic.knowledge.book;
        table::deal(book, &self.subject, Random::new(seed, TABLE_STREAM))
    }

    /// Makes a new `basic` for the next game. If the subject has several decisions, it gets what is
    /// known of them, because what one leads to depends on the answers to its follow-up questions.
    pub fn apply_lesson_so_far(&mut self) {
        self.drop_misled_samples();
        let has_pindian = self.all_samples().any(|sample| sample.pindian.is_some());
        let lesson = if self.collected.len() > 1 || has_pindian {
            self.lesson()
        } else {
            Lesson::default()
        };
        let book = self.basic.knowledge.book.clone();
        self.basic = basic_knowing(book, self.subject.id, lesson);
    }

    /// Until it has been learned, a follow-up question is assumed to help its user and harm its
    /// target. If one has just turned out otherwise, the samples of what leads to it were taken
    /// with bad answers to it.
    fn drop_misled_samples(&mut self) {
        let was_misjudged = |entry: &DecisionSamples| {
            let is_new = entry.count_before_game == 0 && !entry.samples.is_empty();
            let is_follow_up = matches!(entry.decision, Decision::FollowUp { .. });
            // With options, the question may have no answer that is free.
            let is_plain = entry.option.is_none();
            if !(is_new && is_follow_up && is_plain) {
                return false;
            }
            let profile = self.profile_of(entry);
            profile.value_to_user() < 0.0 || profile.value_to_target() > 0.0
        };
        if !self.collected.iter().any(was_misjudged) {
            return;
        }
        for entry in &mut self.collected {
            if matches!(entry.decision, Decision::Effect(..)) {
                entry.samples.clear();
            }
        }
    }

    /// Call this after each game, to find out which decisions need more samples than usual.
    pub fn note_doubts(&mut self) {
        for index in 0..self.collected.len() {
            self.collected[index].is_in_doubt = self.is_in_doubt(&self.collected[index]);
        }
    }

    fn is_in_doubt(&self, entry: &DecisionSamples) -> bool {
        entry.decision != Decision::Use
            && Horizon::of(&entry.samples) == Horizon::ThisTurn
            && BestCases::of(&entry.samples, &self.profile_of(entry)).need_more_samples()
    }

    fn all_samples(&self) -> impl Iterator<Item = &Sample> {
        self.collected.iter().flat_map(|entry| &entry.samples)
    }

    fn profile_of(&self, entry: &DecisionSamples) -> Profile {
        let prior = self.subject.prior_indirect_weights(entry.decision);
        fit::profile(entry.decision, &entry.samples, prior)
    }

    /// Whether every declared decision has come up, and all that came up have enough samples.
    pub fn has_enough_samples(&self) -> bool {
        let has_come_up = |decision: &Decision| {
            self.collected
                .iter()
                .any(|entry| entry.decision == *decision)
        };
        self.subject.decisions.iter().all(has_come_up)
            && !self.collected.iter().any(|entry| self.lacks_samples(entry))
    }

    fn lacks_samples(&self, entry: &DecisionSamples) -> bool {
        let samples = &entry.samples;
        if entry.is_in_doubt {
            return samples.len() < SAMPLES_IF_IN_DOUBT;
        }
        let mut wanted = if self.subject.stays_with_user && entry.decision == Decision::Use {
            MAX_SAMPLES_PER_GAME
        } else if samples.iter().any(|sample| sample.later_value.is_some()) {
            SAMPLES_IF_LINGERING
        } else if let [first, rest @ ..] = &samples[..]
            && first.is_conclusive()
            && rest.iter().all(|sample| sample.agrees_with(first))
        {
            SAMPLES_IF_ALIKE
        } else {
            SAMPLES_IF_VARIED
        };
        if entry.option.is_some() {
            wanted = wanted.min(MAX_SAMPLES_PER_OPTION);
        }
        samples.len() < wanted
    }

    /// What the samples so far show.
    pub fn lesson(&self) -> Lesson {
        let mut decisions = Vec::new();
        for entry in &self.collected {
            if entry.samples.is_empty() {
                continue;
            }
            decisions.push(LearnedDecision {
                decision: entry.decision,
                option: entry.option,
                occasion: entry.occasion,
                profile: self.profile_of(entry),
            });
        }
        Lesson {
            decisions,
            judgement_values: fit::judgement_values(self.all_samples()),
            pindian_stakes: fit::pindian_stakes(self.all_samples()).unwrap_or_default(),
            picks_delayed: self.picks_delayed,
            faults: Vec::new(),
        }
    }

    /// The subject's decision that an offer stands for, if it is one to try now.
    fn decision_of(&self, ask: &Ask, offer: &Offer) -> Option<Decision> {
        let question = ask.question;
        let view = ask.view();
        let is_play_phase = question.topic == Topic::Play;
        if offer.failed || (is_play_phase && view.actions() >= MAX_ACTIONS_PER_PHASE) {
            return None;
        }
        if let Action::Convert(listener, _) = &offer.action {
            let key = DecisionKey::of_effect(view.book(), listener);
            if key.subject == self.subject.id {
                return self.if_declared(key.decision);
            }
        }
        if is_play_phase && offer.action == Action::Play {
            let card = view.card(offer.pool[0])?;
            if card.kind != self.subject.id {
                return None;
            }
            return self.if_declared(Decision::Use);
        }
        let key = DecisionKey::of_offer(view.book(), question, offer)?;
        let is_to_learn = key.subject == self.subject.id
            && is_learned(question, offer)
            && !self.has_rule(ask, offer);
        is_to_learn.then_some(key.decision)
    }

    /// Whether `basic` answers by a rule, whatever a lesson might say.
    fn has_rule(&self, ask: &Ask, offer: &Offer) -> bool {
        let book = ask.view().book();
        let is_reveal = offer.listener().is_some_and(|listener| {
            let effects = &book.script(listener.script).effects;
            effects[usize::from(listener.effect)]
                .position_to_reveal()
                .is_some()
        });
        is_reveal || ModeQuestion::of(&self.basic.scene(ask), offer).is_some()
    }

    fn if_declared(&self, decision: Decision) -> Option<Decision> {
        let is_declared = self.subject.decisions.contains(&decision);
        is_declared.then_some(decision)
    }

    /// Tries random ways to take an offer while samples are lacking, and returns the last.
    fn explore(&mut self, ask: &Ask, offer_index: usize, decision: Decision) -> Option<Answer> {
        let offer = &ask.question.offers[offer_index];
        let selection_count = if ask.question.topic == Topic::Play {
            SELECTIONS_IN_PLAY_PHASE
        } else if offer.targets.max == 0
            && offer.options.is_empty()
            && self.seed < GAMES_WITH_SINGLE_SAMPLES
        {
            1
        } else {
            SELECTIONS_ELSEWHERE
        };
        let occasion = Occasion::of(ask.question, &ask.view());
        let mut answer = None;
        for _ in 0..selection_count {
            let selection = ask.random_selection(offer, &mut self.random)?;
            let entry = self.find_or_add_entry(decision, selection.option, occasion);
            let entry = entry.filter(|entry| self.wants_sample_now(&self.collected[*entry]));
            if let Some(entry) = entry {
                self.collect_sample(entry, ask, offer_index, &selection);
            }
            answer = Some(Answer::Take {
                offer: offer_index,
                selection,
            });
            // Where there are options, the next selection may have one that still lacks samples.
            if entry.is_none() && offer.options.is_empty() {
                break;
            }
        }
        answer
    }

    /// The index in `collected` of an option of a decision. `None` if there is no room for it.
    fn find_or_add_entry(
        &mut self,
        decision: Decision,
        option: Option<Name>,
        occasion: Option<Occasion>,
    ) -> Option<usize> {
        let known = self.collected.iter().position(|entry| {
            entry.decision == decision && entry.option == option && entry.occasion == occasion
        });
        if known.is_some() || self.collected.len() >= MAX_DECISIONS {
            return known;
        }
        self.collected.push(DecisionSamples {
            decision,
            option,
            occasion,
            is_in_doubt: false,
            samples: Vec::new(),
            count_before_game: 0,
        });
        Some(self.collected.len() - 1)
    }

    fn wants_sample_now(&self, entry: &DecisionSamples) -> bool {
        let count_from_game = entry.samples.len() - entry.count_before_game;
        count_from_game < MAX_SAMPLES_PER_GAME && self.lacks_samples(entry)
    }

    fn collect_sample(
        &mut self,
        entry: usize,
        ask: &Ask,
        offer_index: usize,
        selection: &Selection,
    ) {
        let trial = LearningTrial {
            ask,
            offer_index,
            selection,
            subject: self.subject.id,
            seed: self.random.next_seed(),
        };
        if let Some(sample) = trial.run(&mut self.basic) {
            self.collected[entry].samples.push(sample);
        }
    }

    /// Notes whether the subject lets its user pick a card from a judgement zone.
    fn note_delayed_picks(&mut self, ask: &Ask) {
        let question = ask.question;
        let view = ask.view();
        if question.topic != Topic::Pick || question.cause != Some(self.subject.id) {
            return;
        }
        let mut cards = question.offers.iter().flat_map(|offer| &offer.pool);
        if cards.any(|card| matches!(view.place(*card), Some(Place::Delayed(_)))) {
            self.picks_delayed = true;
        }
    }

    /// Keeps `basic` from taking a decision of the subject's, here and in trials.
    fn forbid(&mut self, decision: Option<Decision>) {
        let subject = self.subject.id;
        self.basic.forbidden = decision.map(|decision| DecisionKey { subject, decision });
    }
}

impl Controller for Trainer {
    fn answer(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        self.note_delayed_picks(ask);
        let mut subject_offers = Vec::new();
        for (index, offer) in ask.question.offers.iter().enumerate() {
            if let Some(decision) = self.decision_of(ask, offer) {
                subject_offers.push((index, decision));
            }
        }
        let picked = self.random.pick(&subject_offers).copied();
        if let Some((index, decision)) = picked {
            self.forbid(Some(decision));
            let explored = self.explore(ask, index, decision);
            if let Some(answer) = explored {
                let skips = self.random.below(SKIP_ONE_IN) == 0;
                if !skips {
                    return Ok(answer);
                }
            }
        } else if ask.question.topic == Topic::Play {
            let decision = self.random.pick(&self.subject.decisions).copied();
            self.forbid(decision);
        }
        Ok(self.basic.answer(ask))
    }

    fn rest(&mut self, game: &Game) -> Result<(), Interrupt> {
        if game.read(|state| state.stage == Stage::BetweenTurns) {
            if self.turns_left == 0 {
                return Err(Interrupt);
            }
            self.turns_left -= 1;
        }
        Ok(())
    }
}
