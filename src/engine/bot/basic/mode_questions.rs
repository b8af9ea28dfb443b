//! The questions of a mode whose answers pay off too late or too subtly for training to see. They
//! are known by their shape, and answered by rules. A mode's other questions are learned.

use super::advisor::Advisor;
use super::candidate::{CandidateAnswer, Candidates};
use super::selector::Selector;
use crate::base::{Keyword, Name, Seat};
use crate::engine::bot::knowledge::NO_EFFECT;
use crate::engine::bot::scene::Scene;
use crate::engine::rules::{Offer, Selection, Topic};
use crate::engine::state::{Direction, Place};

/// An offer of generals that beats no more than this share of offers isn't bid on.
const QUALITY_TO_PASS: f32 = 0.4;
/// The quality that is assumed where a seat has no generals on offer.
const MIDDLING_QUALITY: f32 = 0.5;

/// How much sooner a player should move for each card in hand and each lost point of hp, and how
/// much later for a delayed trick, which a friend may yet remove.
const URGENCY_PER_CARD: f32 = 0.1;
const URGENCY_PER_LOST_HP: f32 = 0.15;
const URGENCY_PER_DELAYED_TRICK: f32 = -0.5;
/// Added to that, so that any friend moves before any enemy.
const BASE_URGENCY: f32 = 2.0;

/// A hand is redrawn if its cards have less than this value on average, with duplicates discounted.
const MIN_VALUE_TO_KEEP: f32 = 0.9;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ModeQuestion {
    /// Some options are numbers, and the generals are yet to be chosen.
    Bid,
    /// The options are sides, before the first turn.
    FirstSide,
    /// A player is picked between turns.
    NextToMove,
    /// The options are the two ways round the table.
    Direction,
    /// Whether to put the opening hand back.
    Redraw,
}

impl ModeQuestion {
    pub fn of(scene: &Scene, offer: &Offer) -> Option<ModeQuestion> {
        let question = scene.ask.question;
        if question.is_redraw() {
            return Some(ModeQuestion::Redraw);
        }
        if question.topic != Topic::Choose || offer.cards.max > 0 {
            return None;
        }
        let options = &offer.options;
        if offer.targets.max > 0 {
            let is_by_mode = question
                .cause
                .is_some_and(|cause| scene.view.book().modes.get(cause).is_some());
            let is_between_turns = question.event.is_none() && !scene.is_opening();
            let is_one_pick = offer.targets.max == 1 && options.is_empty();
            return (is_by_mode && is_between_turns && is_one_pick)
                .then_some(ModeQuestion::NextToMove);
        }
        let is_direction = |option: &Name| direction(*option).is_some();
        if !options.is_empty() && options.iter().all(is_direction) {
            return Some(ModeQuestion::Direction);
        }
        if !scene.is_opening() || question.event.is_some() {
            return None;
        }
        if options
            .iter()
            .any(|option| question.number_of(*option).is_some())
        {
            return Some(ModeQuestion::Bid);
        }
        own_side_among(scene, options).map(|_| ModeQuestion::FirstSide)
    }
}

impl Advisor<'_> {
    pub(super) fn add_mode_answer(
        &self,
        kind: ModeQuestion,
        index: usize,
        candidates: &mut Candidates,
    ) {
        let options = &self.offer(index).options;
        let option = match kind {
            ModeQuestion::Bid => self.bid(options),
            ModeQuestion::FirstSide => own_side_among(self.scene, options),
            ModeQuestion::Direction => self.best_direction(options),
            ModeQuestion::Redraw => return self.add_redraw(index, candidates),
            ModeQuestion::NextToMove => return self.add_next_to_move(index, candidates),
        };
        candidates.extend(option.map(|option| CandidateAnswer::only_option(index, option)));
    }

    /// The highest bid that this seat's generals justify. With none it passes, if it may.
    fn bid(&self, options: &[Name]) -> Option<Name> {
        let question = self.scene.ask.question;
        let mut bids: Vec<(Name, f32)> = options
            .iter()
            .filter_map(|option| Some((*option, question.number_of(*option)? as f32)))
            .collect();
        bids.sort_by(|(_, a), (_, b)| a.total_cmp(b));
        let (lowest, _) = *bids.first()?;
        let (_, highest) = *bids.last()?;
        let quality = self.quality_of_offer().unwrap_or(MIDDLING_QUALITY);
        let confidence = (quality - QUALITY_TO_PASS) / (1.0 - QUALITY_TO_PASS);
        let limit = (confidence * highest).ceil();
        if let Some((bid, _)) = bids.iter().rfind(|(_, amount)| *amount <= limit) {
            return Some(*bid);
        }
        let pass = options
            .iter()
            .copied()
            .find(|option| question.number_of(*option).is_none());
        if question.optional {
            pass
        } else {
            pass.or(Some(lowest))
        }
    }

    fn add_redraw(&self, index: usize, candidates: &mut Candidates) {
        let Some(value) = self.scene.hand().mean_value() else {
            return;
        };
        candidates.push(CandidateAnswer {
            offer_index: index,
            selection: Selection::default(),
            gain: MIN_VALUE_TO_KEEP - value,
        });
    }

    fn add_next_to_move(&self, index: usize, candidates: &mut Candidates) {
        let urgency = |seat: Seat| {
            let player = self.scene.player(seat);
            let mut urgency = BASE_URGENCY + URGENCY_PER_CARD * player.hand_size as f32;
            urgency += URGENCY_PER_LOST_HP * (player.max_hp - player.hp) as f32;
            urgency +=
                URGENCY_PER_DELAYED_TRICK * self.scene.view.count_at(Place::Delayed(seat)) as f32;
            self.scene.attitude(seat).signum() * urgency
        };
        let mut selector = Selector::new(self.scene, index, &NO_EFFECT);
        selector.target_bonus = &urgency;
        selector.add_candidates(self.effort, candidates);
    }

    /// A card that helps its targets should reach friends first, and one that harms them enemies.
    fn best_direction(&self, options: &[Name]) -> Option<Name> {
        let scene = self.scene;
        let card = scene
            .ask
            .question
            .event
            .and_then(|id| scene.view.event(id).card);
        let value = card.map_or(0.0, |card| {
            scene.knowledge.card_profile(card.kind).value_to_target()
        });
        // The sum grows with how late the friends come, and how early the enemies.
        let others: Vec<Seat> = scene.living().skip(1).collect();
        let middle = (others.len() as f32 - 1.0) / 2.0;
        let mut lateness = 0.0;
        for (position, seat) in others.into_iter().enumerate() {
            lateness += scene.attitude(seat) * (position as f32 - middle);
        }
        let wanted = if lateness * value > 0.0 {
            Direction::Clockwise
        } else {
            Direction::CounterClockwise
        };
        options
            .iter()
            .copied()
            .find(|option| direction(*option) == Some(wanted))
    }
}

fn direction(option: Name) -> Option<Direction> {
    Direction::parse(option.bare().as_str())
}

fn own_side_among(scene: &Scene, options: &[Name]) -> Option<Name> {
    let side = scene.side(scene.me)?.id.bare();
    options.iter().copied().find(|option| option.bare() == side)
}
