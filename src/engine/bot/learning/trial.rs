//! One trial: a decision is taken in one fork and skipped in another, and the two are compared.

use strum::VariantArray;

use super::measure::{TrialMeter, TrialResult};
use super::sample::{JudgementSample, PindianSample, PlayerSample, Sample};
use crate::base::{Name, Seat};
use crate::engine::bot::basic::Basic;
use crate::engine::bot::change::PlayerChange;
use crate::engine::bot::profile::{Feature, IndirectFeature, Parties, ProposedAction};
use crate::engine::bot::rollout::Rollout;
use crate::engine::bot::scene::Scene;
use crate::engine::rules::{Action, Answer, Ask, Game, Offer, Selection, Topic};
use crate::engine::state::{CardId, SeatList};

/// A rollout of this many turns stops at the first rest point, once the decision has been resolved.
const UNTIL_RESOLVED: u32 = 0;
const REST_OF_TURN: u32 = 1;

/// The two forks of a trial, stopped at the same point.
struct ForkPair {
    taken: TrialResult,
    skipped: TrialResult,
}

impl ForkPair {
    /// What the decision did to a player.
    fn difference(&self, seat: Seat) -> PlayerChange {
        self.taken.changes[seat.index()] - self.skipped.changes[seat.index()]
    }

    /// The value to the user of what it did to all players, with hp counted as `basic` counts it.
    fn value(&self, scene: &Scene) -> f32 {
        let mut value = 0.0;
        for seat in scene.living() {
            let value_of =
                |result: &TrialResult| result.changes[seat.index()].value_to(scene.player(seat));
            value += scene.attitude(seat) * (value_of(&self.taken) - value_of(&self.skipped));
        }
        value
    }

    fn pindian_sample(&self) -> Option<PindianSample> {
        let pindian = self.taken.pindian?;
        Some(PindianSample {
            is_won: pindian.is_won,
            to_challenger: self.difference(pindian.challenger).value(),
            to_opponent: self.difference(pindian.opponent).value(),
        })
    }

    /// For how many turns both forks have to be played on to show what the decision left behind.
    /// It is `None` if nothing was left, or if a death hides it.
    fn turns_to_play_on(&self, scene: &Scene) -> Option<u32> {
        let ForkPair { taken, skipped } = self;
        if !taken.differs_in_future_from(skipped) || taken.has_death || skipped.has_death {
            return None;
        }
        if !taken.traces.outlast_turn_beside(&skipped.traces) {
            Some(REST_OF_TURN)
        } else {
            Some(REST_OF_TURN + scene.living().count() as u32)
        }
    }
}

pub struct LearningTrial<'a> {
    pub ask: &'a Ask<'a>,
    pub offer_index: usize,
    pub selection: &'a Selection,
    pub subject: Name,
    /// Both forks are redealt by this seed, so that they have the same luck.
    pub seed: u64,
}

impl LearningTrial<'_> {
    /// Returns `None` if the game can't be forked.
    pub fn run(&self, basic: &mut Basic) -> Option<Sample> {
        // The trainer hosts this game, and no seat's bot sees what it reads here.
        let start = self.ask.game_with_secrets().state();
        let cards = self.selection.cards.iter();
        let selected: Vec<CardId> = cards
            .map(|card| self.ask.real_card(self.offer(), *card))
            .collect();
        let meter = TrialMeter {
            book: self.ask.view().book(),
            plays_on: false,
            subject: self.subject,
            start: &start,
            selected: &selected,
        };
        let is_own_conversion = matches!(self.offer().action, Action::Convert(..))
            && self.offer().skill(self.ask.view().book()) == Some(self.subject);
        if is_own_conversion {
            self.sample_conversion(meter, basic)
        } else {
            self.sample_decision(meter, basic)
        }
    }

    fn offer(&self) -> &Offer {
        &self.ask.question.offers[self.offer_index]
    }

    fn taking_answer(&self) -> Answer {
        Answer::Take {
            offer: self.offer_index,
            selection: self.selection.clone(),
        }
    }

    /// What would be answered instead. A pick of cards or players that has to be made has nothing
    /// to be compared with.
    fn skipping_answer(&self, basic: &mut Basic) -> Option<Answer> {
        let question = self.ask.question;
        let offer = self.offer();
        if question.topic == Topic::Play {
            Some(basic.answer(self.ask))
        } else if question.topic == Topic::Trigger && question.offers.len() > 1 && !offer.compulsory
        {
            Some(Answer::Skip(self.offer_index))
        } else if question.optional && !offer.compulsory {
            Some(Answer::Decline)
        } else if offer.targets.max == 0 && offer.cards.max == 0 {
            Some(self.ask.default_answer())
        } else {
            None
        }
    }

    /// Gives an answer in a fork, lets `basic` play on for some turns, and measures the result.
    fn fork(
        &self,
        answer: Answer,
        turns: u32,
        meter: TrialMeter,
        basic: &Basic,
    ) -> Option<TrialResult> {
        let rollout = Rollout::for_turns(turns, basic);
        let judge = |game: &Game| meter.measure(&game.state());
        self.ask.fork_in_training(answer, self.seed, rollout, judge)
    }

    /// Samples what a conversion does besides making its card, which has a lesson of its own.
    fn sample_conversion(&self, meter: TrialMeter, basic: &Basic) -> Option<Sample> {
        let rollout = Rollout::for_turns(UNTIL_RESOLVED, basic);
        let judge = |game: &Game| meter.conversion_side_effects(&game.state());
        let changes = self
            .ask
            .fork_in_training(self.taking_answer(), self.seed, rollout, judge)?;

        let scene = basic.scene(self.ask);
        let action = ProposedAction {
            parties: &Parties::only_user(scene.me),
            targets: &[],
            targets_are_picked: false,
            card_count: meter.selected.len(),
        };
        Some(new_sample(&scene, &action, |seat| changes[seat.index()]))
    }

    fn sample_decision(&self, meter: TrialMeter, basic: &mut Basic) -> Option<Sample> {
        // Every fork is played by the bot as it is now, whatever `basic` works out below.
        let fork_bot = basic.clone();
        let taken = self.fork(self.taking_answer(), UNTIL_RESOLVED, meter, &fork_bot)?;
        let skipping_answer = self.skipping_answer(basic);
        // Skipping an offer of the play phase changes nothing by itself, so it needs no fork.
        let skipped = match &skipping_answer {
            Some(answer) if self.ask.question.topic != Topic::Play => {
                self.fork(answer.clone(), UNTIL_RESOLVED, meter, &fork_bot)?
            }
            _ => meter.measure(meter.start),
        };
        let forks = ForkPair { taken, skipped };

        let scene = basic.scene(self.ask);
        let mut targets = self.ask.picked_targets(self.offer(), self.selection);
        if targets.is_empty() {
            targets = self.ask.fixed_targets(self.offer(), self.selection);
        }
        let parties = scene.parties(self.offer());
        let action = self.proposed_action(&parties, &targets);
        let mut sample = new_sample(&scene, &action, |seat| forks.difference(seat));
        sample.left_traces = forks.taken.traces != forks.skipped.traces;
        let first_target = action.targets.first().copied();
        sample.destinations =
            meter.destinations(&forks.taken, &forks.skipped, scene.me, first_target);
        sample.pindian = forks.pindian_sample();

        let mut judgement = forks.taken.judgement;
        if let Some(skipping_answer) = skipping_answer
            && let Some(turns) = forks.turns_to_play_on(&scene)
        {
            // By then the selected cards may have been used, so they count like any others.
            let meter = TrialMeter {
                selected: &[],
                plays_on: true,
                ..meter
            };
            let later_forks = ForkPair {
                taken: self.fork(self.taking_answer(), turns, meter, &fork_bot)?,
                skipped: self.fork(skipping_answer, turns, meter, &fork_bot)?,
            };
            sample.later_value = Some(later_value(&scene, &sample, &forks, &later_forks));
            sample.outlasts_turn = turns > REST_OF_TURN;
            judgement = judgement.or(later_forks.taken.judgement);
        }
        if let Some(judgement) = judgement {
            sample.judgement = Some(JudgementSample {
                suit: judgement.suit,
                value: sample.value() * scene.attitude(judgement.player).signum(),
            });
        }
        Some(sample)
    }

    fn proposed_action<'a>(
        &'a self,
        parties: &'a Parties,
        targets: &'a SeatList,
    ) -> ProposedAction<'a> {
        let targets_are_picked = !self.selection.targets.is_empty();
        ProposedAction {
            parties,
            targets,
            targets_are_picked,
            card_count: self.selection.cards.len(),
        }
    }
}

/// A sample of an action's features and of what it did at once, and so far of nothing else.
fn new_sample(
    scene: &Scene,
    action: &ProposedAction,
    change_to: impl Fn(Seat) -> PlayerChange,
) -> Sample {
    let mut players = Vec::new();
    for seat in scene.living() {
        let measure = |index: usize| scene.measure(Feature::VARIANTS[index], action, seat);
        players.push(PlayerSample {
            involvements: action.involvements(seat),
            features: std::array::from_fn(measure),
            change: change_to(seat),
            attitude: scene.attitude(seat),
        });
    }
    let measure = |index: usize| scene.measure_indirect(IndirectFeature::VARIANTS[index], action);
    Sample {
        players,
        later_value: None,
        outlasts_turn: false,
        left_traces: false,
        card_count: action.card_count,
        pindian: None,
        indirect_features: std::array::from_fn(measure),
        destinations: None,
        judgement: None,
    }
}

/// The value of the difference between the forks after playing on, less what is counted elsewhere:
/// the immediate changes, and the selected cards, which `basic` values itself.
fn later_value(scene: &Scene, sample: &Sample, forks: &ForkPair, later_forks: &ForkPair) -> f32 {
    later_forks.value(scene) - forks.value(scene) - sample.value_of_cards(1.0)
}
