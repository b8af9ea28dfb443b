//! The bot that looks ahead: it tries `basic`'s best few answers on forks, and keeps the one that
//! does best.
//!
//! It spends its trials by successive halving: after each stage it drops the worse half of the
//! alternatives. `basic`'s own answer stays to the end, as the baseline that they have to beat.

use super::basic::{Basic, CandidateAnswer};
use super::evaluation::{decisive_lead, score};
use super::rollout::Rollout;
use super::scene::Scene;
use crate::base::Random;
use crate::engine::rules::{Action, Answer, Ask, Game, Question, Topic};
use crate::engine::state::Timing;

/// The most answers that are tried, `basic`'s own among them.
const MAX_ANSWERS: usize = 8;
/// A trial lasts until this many turns have ended. Many short trials do better than fewer long
/// ones.
const TURNS_PER_TRIAL: u32 = 2;
/// An answer that `basic` thinks this much worse than its best isn't tried.
const HOPELESS_SHORTFALL: f32 = 6.0;
/// The weight of `basic`'s opinion beside the trials.
const BASIC_OPINION_WEIGHT: f32 = 0.1;
/// A skill with a gain or loss of this size needs no second look.
const CLEAR_GAIN: f32 = 0.8;
/// To replace `basic`'s answer, another has to lead it by this many standard errors, and by this
/// much in score on top.
const REQUIRED_STANDARD_ERRORS: f32 = 0.6;
const REQUIRED_MARGIN: f32 = 0.001;

/// An answer, and how it has done in trials.
struct TriedAnswer {
    answer: Answer,
    /// Taken off its score for being worse in `basic`'s opinion.
    handicap: f32,
    /// One for each seed so far.
    scores: Vec<f32>,
}

impl TriedAnswer {
    fn new(answer: Answer, handicap: f32) -> TriedAnswer {
        TriedAnswer {
            answer,
            handicap,
            scores: Vec::new(),
        }
    }

    /// How much better it did than the baseline on each seed.
    fn differences(&self, baseline: &TriedAnswer) -> impl Iterator<Item = f32> {
        let pairs = self.scores.iter().zip(&baseline.scores);
        pairs.map(|(score, baseline_score)| score - baseline_score)
    }

    fn mean_difference(&self, baseline: &TriedAnswer) -> f32 {
        self.differences(baseline).sum::<f32>() / baseline.scores.len() as f32
    }

    fn lead_over(&self, baseline: &TriedAnswer) -> f32 {
        self.mean_difference(baseline) - self.handicap
    }

    /// Whether its lead is too large to be luck.
    fn clearly_beats(&self, baseline: &TriedAnswer) -> bool {
        let mean = self.mean_difference(baseline);
        let squared_deviations: f32 = self
            .differences(baseline)
            .map(|difference| (difference - mean) * (difference - mean))
            .sum();
        let count = baseline.scores.len() as f32;
        let allowance_for_luck = REQUIRED_STANDARD_ERRORS * squared_deviations.sqrt() / count;
        self.lead_over(baseline) - allowance_for_luck > REQUIRED_MARGIN
    }
}

pub fn answer(ask: &Ask, basic: &mut Basic, random: &mut Random, simulations: usize) -> Answer {
    let mut baseline = TriedAnswer::new(basic.answer(ask), 0.0);
    let mut alternatives = alternatives_to(&baseline.answer, ask, basic);
    if alternatives.is_empty() {
        return baseline.answer;
    }
    let scene = basic.scene(ask);
    let stages = alternatives.len().ilog2() as usize + 1;
    for _ in 0..stages {
        let answer_count = alternatives.len() + 1;
        let seed_count = (simulations / stages / answer_count).max(1);
        for _ in 0..seed_count {
            let answers = std::iter::once(&mut baseline).chain(&mut alternatives);
            let tried = try_on_one_seed(answers, &scene, basic, random);
            if tried.is_none() {
                return baseline.answer;
            }
        }
        alternatives.sort_by(|a, b| b.lead_over(&baseline).total_cmp(&a.lead_over(&baseline)));
        alternatives.truncate(answer_count / 2);
    }
    let best = alternatives.swap_remove(0);
    if best.clearly_beats(&baseline) {
        best.answer
    } else {
        baseline.answer
    }
}

/// Plays one trial for each answer. All meet the same cards and roles, so that luck cancels out.
/// Returns `None` if the game can't be forked.
fn try_on_one_seed<'a>(
    answers: impl Iterator<Item = &'a mut TriedAnswer>,
    scene: &Scene,
    basic: &Basic,
    random: &mut Random,
) -> Option<()> {
    let attitudes = scene.attitudes();
    let seed = random.next_seed();
    let roles = scene.guess_roles(random);
    let judge = |game: &Game| score(&game.state(), scene.me, attitudes, scene.knowledge);
    for tried in answers {
        let answer = tried.answer.clone();
        let rollout = Rollout::for_turns(TURNS_PER_TRIAL, basic);
        let result = scene
            .ask
            .fork_with_roles(answer, seed, &roles, rollout, judge)?;
        tried.scores.push(result);
    }
    Some(())
}

/// The answers to try besides `basic`'s own: declining, and then the offers from the best down.
fn alternatives_to(baseline: &Answer, ask: &Ask, basic: &Basic) -> Vec<TriedAnswer> {
    let mut alternatives: Vec<TriedAnswer> = Vec::new();
    // Two turns show nothing of what a pick of generals or a bid is worth.
    let is_before_play = ask.question.topic == Topic::General || basic.scene(ask).is_opening();
    if is_before_play || basic.has_done_enough(ask) {
        return alternatives;
    }
    for promising in promising_answers(ask, basic) {
        if alternatives.len() + 1 >= MAX_ANSWERS {
            break;
        }
        let answer = promising.answer;
        if answer == *baseline || alternatives.iter().any(|known| known.answer == answer) {
            continue;
        }
        // Dividing by the decisive lead turns a value into a score.
        let player_count = ask.view().seats().count();
        let handicap = BASIC_OPINION_WEIGHT * promising.shortfall / decisive_lead(player_count);
        alternatives.push(TriedAnswer::new(answer, handicap));
    }
    alternatives
}

struct PromisingAnswer {
    answer: Answer,
    /// How much value `basic` thinks that it gives away.
    shortfall: f32,
}

/// The answers that `basic` doesn't rule out.
fn promising_answers(ask: &Ask, basic: &Basic) -> Vec<PromisingAnswer> {
    let question = ask.question;
    let mut candidates = basic.all_candidates(ask);
    candidates.sort_by(|a, b| b.gain.total_cmp(&a.gain));
    let mut best_gain = candidates.first().map_or(0.0, |best| best.gain);
    if question.optional {
        best_gain = best_gain.max(0.0);
    }

    let mut answers = Vec::new();
    let has_clearly_good_skill = candidates
        .iter()
        .any(|candidate| is_well_tested(question, candidate) && candidate.gain > CLEAR_GAIN);
    if question.optional && best_gain < HOPELESS_SHORTFALL && !has_clearly_good_skill {
        answers.push(PromisingAnswer {
            answer: Answer::Decline,
            shortfall: best_gain,
        });
    }

    // In the play phase, taking one offer doesn't rule out the others, so only a loss falls short.
    let gain_to_match = if question.topic == Topic::Play {
        0.0
    } else {
        best_gain
    };
    for candidate in candidates {
        let is_clearly_bad = is_well_tested(question, &candidate) && candidate.gain < -CLEAR_GAIN;
        if candidate.gain > best_gain - HOPELESS_SHORTFALL && !is_clearly_bad {
            answers.push(PromisingAnswer {
                shortfall: (gain_to_match - candidate.gain).max(0.0),
                answer: candidate.into(),
            });
        }
    }
    answers
}

/// Training has tried each skill at many tables, so a clear result for one stands. A skill that
/// changes a judgement is the exception, since `basic` values that by a rule of its own.
fn is_well_tested(question: &Question, candidate: &CandidateAnswer) -> bool {
    let action = question.offers[candidate.offer_index].action;
    matches!(action, Action::Invoke(_)) && question.timing != Some(Timing::Judging)
}
