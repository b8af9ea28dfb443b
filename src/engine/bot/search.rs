//! The bot that looks ahead: it tries `basic`'s best few answers on forks, and keeps the one that does best.

use super::basic::{Basic, CandidateAnswer};
use super::change::{TURN, hp_worth};
use super::knowledge::Knowledge;
use super::rollout::Rollout;
use super::sides::Attitudes;
use crate::base::{Random, Seat, Seats};
use crate::engine::rules::{Action, Answer, Ask, Game, Topic};
use crate::engine::state::{CardId, Life, State, Timing};

const MOST_CANDIDATES: usize = 8;
/// A trial lasts until this many turns have ended. Many short trials do better than fewer long ones.
const TURNS: u32 = 2;
/// An answer that `basic` thinks this much worse than its own isn't tried.
const HOPELESS: f32 = 6.0;
/// The weight of `basic`'s opinion beside the trials.
const TRUST: f32 = 0.1;
/// A gain or loss of this size needs no second look.
const SURE: f32 = 0.8;
/// What being in the game is worth on top of hp and cards.
const LIFE: f32 = 3.0;
/// A lead of this many cards for each other player is most of a win.
const DECISIVE: f32 = 11.0;
/// How much better than `basic`'s answer another has to seem, in standard errors and then in worth.
const DOUBT: f32 = 0.6;
const MARGIN: f32 = 0.001;

struct Candidate {
    answer: Answer,
    /// For being worse in `basic`'s eyes.
    handicap: f32,
    /// One for each seed so far.
    results: Vec<f32>,
}

pub fn answer(ask: &Ask, basic: &mut Basic, random: &mut Random, simulations: usize) -> Answer {
    let own = basic.answer(ask);
    let mut candidates = candidates(ask, basic, own.clone());
    if candidates.len() < 2 {
        return own;
    }
    let scene = basic.scene(ask);
    let (me, attitudes) = (scene.me, scene.attitudes());

    // Halves the field after each stage. Every candidate meets the same deals, so that luck cancels out.
    let stages = (candidates.len() - 1).ilog2() as usize + 1;
    for _ in 0..stages {
        for _ in 0..(simulations / stages / candidates.len()).max(1) {
            let (seed, roles) = (random.seed(), scene.guess_roles(random));
            let judge = |game: &Game| worth(&game.state(), me, attitudes, &basic.knowledge);
            let results = candidates.iter().map(|candidate| {
                ask.fork_with_roles(
                    candidate.answer.clone(),
                    seed,
                    &roles,
                    Rollout::lasting(TURNS, basic),
                    judge,
                )
            });
            let Some(results) = results.collect::<Option<Vec<f32>>>() else {
                return own;
            };
            candidates
                .iter_mut()
                .zip(results)
                .for_each(|(candidate, result)| candidate.results.push(result));
        }
        let usual = candidates[0].results.clone();
        candidates[1..].sort_by(|a, b| lead(b, &usual, 0.0).total_cmp(&lead(a, &usual, 0.0)));
        candidates.truncate(1 + (candidates.len() / 2).max(1));
    }
    let best = candidates.swap_remove(1);
    if lead(&best, &candidates[0].results, DOUBT) > MARGIN {
        best.answer
    } else {
        own
    }
}

/// `basic`'s own answer comes first.
fn candidates(ask: &Ask, basic: &Basic, own: Answer) -> Vec<Candidate> {
    let mut candidates = vec![Candidate {
        answer: own,
        handicap: 0.0,
        results: Vec::new(),
    }];
    if !matches!(ask.question.topic, Topic::General) && !basic.is_spent(ask) {
        let mut plans = basic.alternatives(ask);
        plans.sort_by(|a, b| b.gain.total_cmp(&a.gain));
        let best = plans.first().map_or(0.0, |plan| plan.gain);
        let best = if ask.question.optional {
            best.max(0.0)
        } else {
            best
        };
        // Training has tried a skill at many tables, so a clear verdict on it stands.
        let is_settled = |plan: &CandidateAnswer| {
            let offer = &ask.question.offers[plan.offer];
            matches!(offer.action, Action::Invoke(_))
                && ask.question.timing != Some(Timing::Judging)
        };
        let goes_on = plans
            .iter()
            .any(|plan| is_settled(plan) && plan.gain > SURE);
        let decline = (ask.question.optional && best < HOPELESS && !goes_on)
            .then_some((Answer::Decline, best));
        plans
            .retain(|plan| plan.gain > best - HOPELESS && !(is_settled(plan) && plan.gain < -SURE));
        // In the play phase, taking one offer doesn't rule out the others.
        let par = if ask.question.topic == Topic::Play {
            0.0
        } else {
            best
        };
        let hopeful = plans
            .into_iter()
            .map(|plan| (plan.clone().into(), (par - plan.gain).max(0.0)));
        for (answer, shortfall) in decline.into_iter().chain(hopeful) {
            if candidates.len() < MOST_CANDIDATES
                && candidates.iter().all(|known| known.answer != answer)
            {
                let handicap =
                    TRUST * shortfall / (DECISIVE * (ask.view().seats().count() - 1) as f32);
                candidates.push(Candidate {
                    answer,
                    handicap,
                    results: Vec::new(),
                });
            }
        }
    }
    candidates
}

/// How far a candidate is ahead of `usual` on the same seeds, less `doubt` standard errors.
fn lead(candidate: &Candidate, usual: &[f32], doubt: f32) -> f32 {
    let (count, leads) = (usual.len() as f32, || {
        candidate
            .results
            .iter()
            .zip(usual)
            .map(|(its, usual)| its - usual)
    });
    let mean = leads().sum::<f32>() / count;
    mean - candidate.handicap
        - doubt
            * leads()
                .map(|lead| (lead - mean) * (lead - mean))
                .sum::<f32>()
                .sqrt()
            / count
}

/// What a fork's end is worth to a seat, from -1 for a loss to 1 for a win.
fn worth(state: &State, me: Seat, attitudes: &Attitudes, knowledge: &Knowledge) -> f32 {
    match state.outcome.map(|outcome| outcome.winners) {
        Some(Seats::NONE) => 0.0,
        Some(winners) if winners.contains(me) => 1.0,
        Some(_) => -1.0,
        None => {
            let lead: f32 = state
                .seats()
                .map(|seat| attitudes[seat.index()] * fortune(state, seat, knowledge))
                .sum();
            let decisive = DECISIVE * (state.players.len() - 1) as f32;
            lead / (lead * lead + decisive * decisive).sqrt()
        }
    }
}

fn fortune(state: &State, seat: Seat, knowledge: &Knowledge) -> f32 {
    let player = state.player(seat);
    if player.life == Life::Dead {
        return 0.0;
    }
    let kind = |card: &CardId| {
        knowledge.book.card(
            state
                .card(*card)
                .acts_as
                .unwrap_or(state.card(*card).face.kind),
        )
    };
    let turns = state.extra_turns.iter().filter(|its| **its == seat).count() as f32
        - f32::from(player.face_down);
    LIFE + hp_worth(1, 1, (player.hp + player.shield).max(0) as f32)
        + 0.4 * player.max_hp as f32
        + TURN * turns
        + player
            .hand
            .iter()
            .map(|card| knowledge.keep(kind(card)))
            .sum::<f32>()
        + player
            .equipment
            .iter()
            .map(|card| knowledge.worn(kind(card)))
            .sum::<f32>()
        + player
            .delayed
            .iter()
            .map(|card| knowledge.burden(kind(card).id))
            .sum::<f32>()
        + 0.5
            * player
                .piles
                .iter()
                .map(|(_, cards)| cards.len() as f32)
                .sum::<f32>()
}
