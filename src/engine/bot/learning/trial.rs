//! One trial: a decision taken in one fork and passed over in another, and the difference that it made.

use smallvec::SmallVec;

use crate::base::{Name, Seat};
use crate::engine::bot::basic::Basic;
use crate::engine::bot::change::{HP, PlayerChange, TURN};
use crate::engine::bot::profile::{Act, CardDestinations, Feature, Involvement, Outlook};
use crate::engine::bot::rollout::Rollout;
use crate::engine::content::Suit;
use crate::engine::rules::{Action, Answer, Ask, Game, Selection, Topic};
use crate::engine::state::{CardId, EventId, EventKind, Lasts, Place, PlannedPhase, Stage, State};

/// Worth to its holder, in cards.
const WORN: f32 = 1.3;
const DELAYED: f32 = -1.5;
const PILED: f32 = 0.5;
const MAX_HP: f32 = 1.0;
const CHAINED: f32 = -0.6;

/// What happened to one player.
pub struct PlayerSample {
    pub parts: SmallVec<[Involvement; 8]>,
    pub features: [f32; Feature::ALL.len()],
    pub change: PlayerChange,
    pub attitude: f32,
}

pub struct Sample {
    pub rows: Vec<PlayerSample>,
    /// The further worth to the user a turn or a round on, if the forks still differed in ways that can't be counted.
    pub later: Option<f32>,
    /// It left marks, effects or cards of its own behind.
    pub left_traces: bool,
    pub outlook: Outlook,
    /// Absent if no card was selected.
    pub fate: Option<CardDestinations>,
    /// The result of its judgement, and what the trial was worth to the player who judged.
    pub verdict: Option<(Suit, f32)>,
}

impl Sample {
    pub fn worth(&self) -> f32 {
        self.rows
            .iter()
            .map(|row| row.attitude * row.change.worth())
            .sum::<f32>()
            + self.later.unwrap_or(0.0)
    }

    /// Whether the same happened to the user, and to all the players together.
    pub fn agrees_with(&self, other: &Sample) -> bool {
        let total = |sample: &Sample| {
            sample
                .rows
                .iter()
                .fold(PlayerChange::default(), |sum, row| sum + row.change)
        };
        let own = |sample: &Sample| {
            sample
                .rows
                .iter()
                .find(|row| row.parts[0] == Involvement::User)
                .map_or(PlayerChange::default(), |row| row.change)
        };
        let differences = [total(self) - total(other), own(self) - own(other)];
        differences
            .into_iter()
            .flat_map(PlayerChange::amounts)
            .all(|amount| amount.abs() < 0.01)
    }
}

/// What can't be counted where a fork stops.
#[derive(PartialEq)]
struct Traces {
    lasting: i64,
    passing: i64,
    course: (Stage, Vec<PlannedPhase>),
}

/// A fork where it stopped.
struct TrialResult {
    changes: Vec<PlayerChange>,
    traces: Traces,
    /// Where the selected cards are.
    places: Vec<Place>,
    judged: Option<(Seat, Suit)>,
    /// Somebody died, which leaves traces of its own.
    deadly: bool,
}

pub struct LearningTrial<'a> {
    pub ask: &'a Ask<'a>,
    pub offer: usize,
    pub choice: &'a Selection,
    pub subject: Name,
    pub seed: u64,
}

impl LearningTrial<'_> {
    pub fn sample(&self, basic: &mut Basic) -> Option<Sample> {
        let (ask, question, choice) = (self.ask, self.ask.question, self.choice);
        let offer = &question.offers[self.offer];
        // The trainer hosts this game, and no seat's bot sees what it reads here.
        let start = ask.referee().state();
        let selected: Vec<CardId> = choice
            .cards
            .iter()
            .map(|card| ask.unmask(offer, *card))
            .collect();
        let take = Answer::Take {
            offer: self.offer,
            choice: choice.clone(),
        };
        let rollout = basic.clone();
        let run = |answer: &Answer, turns: u32, apart: &[CardId]| {
            let judge = |game: &Game| self.ending(&start, &game.state(), apart);
            ask.fork(
                answer.clone(),
                self.seed,
                Rollout::lasting(turns, &rollout),
                judge,
            )
        };
        let own_conversion = matches!(offer.action, Action::Convert(..))
            && offer.skill(ask.view().book()) == Some(self.subject);
        let (taken, passed, pass);
        if own_conversion {
            let judge = |game: &Game| self.side_effects(&start, &game.state(), &selected);
            taken = TrialResult {
                changes: ask.fork(
                    take.clone(),
                    self.seed,
                    Rollout::lasting(0, &rollout),
                    judge,
                )?,
                ..self.ending(&start, &start, &[])
            };
            (passed, pass) = (self.ending(&start, &start, &[]), None);
        } else {
            taken = run(&take, 0, &selected)?;
            pass = self.alternative(basic);
            passed = match pass.as_ref().filter(|_| question.topic != Topic::Play) {
                Some(pass) => run(pass, 0, &selected)?,
                None => self.ending(&start, &start, &selected),
            };
        }

        let scene = basic.scene(ask);
        let (parties, picked) = (
            scene.parties(offer),
            !choice.targets.is_empty() && !own_conversion,
        );
        let parties = if own_conversion {
            crate::engine::bot::profile::Parties {
                user: scene.me,
                ..Default::default()
            }
        } else {
            parties
        };
        let fixed = if own_conversion {
            Default::default()
        } else {
            ask.fixed_targets(offer, choice)
        };
        let act = Act {
            parties: &parties,
            targets: if picked { &choice.targets } else { &fixed },
            picked,
            cards: selected.len(),
        };
        let row = |seat: Seat| PlayerSample {
            parts: act.parts(seat),
            features: Feature::ALL.map(|feature| scene.feature(feature, &act, seat)),
            change: taken.changes[seat.index()] - passed.changes[seat.index()],
            attitude: scene.attitude(seat),
        };
        let mut sample = Sample {
            rows: scene.living().map(row).collect(),
            later: None,
            left_traces: (taken.traces.lasting, taken.traces.passing)
                != (passed.traces.lasting, passed.traces.passing),
            outlook: std::array::from_fn(|index| scene.outlook(index, &act)),
            fate: fate(
                &start,
                &selected,
                &taken.places,
                scene.me,
                act.targets.first().copied(),
            ),
            verdict: None,
        };
        let mut judged = taken.judged;
        if let Some(pass) =
            pass.filter(|_| taken.traces != passed.traces && !taken.deadly && !passed.deadly)
        {
            let turns = if taken.traces.lasting == passed.traces.lasting {
                1
            } else {
                scene.living().count() as u32 + 1
            };
            let [taken, passed] = [run(&take, turns, &[])?, run(&pass, turns, &[])?];
            let worth = |seat: Seat| {
                scene.attitude(seat)
                    * (taken.changes[seat.index()] - passed.changes[seat.index()]).worth()
            };
            // The planner counts the selected cards itself.
            let CardDestinations {
                lost,
                to_user,
                to_target,
            } = sample.fate.unwrap_or_default();
            let given = act
                .targets
                .first()
                .map_or(0.0, |target| to_target * scene.attitude(*target));
            let cards = selected.len() as f32 * (given + to_user - lost);
            sample.later = Some(scene.living().map(worth).sum::<f32>() - sample.worth() - cards);
            judged = judged.or(taken.judged);
        }
        sample.verdict =
            judged.map(|(player, suit)| (suit, sample.worth() * scene.attitude(player).signum()));
        Some(sample)
    }

    /// What would be done instead. A choice of players that has to be made has nothing to be compared with.
    fn alternative(&self, basic: &mut Basic) -> Option<Answer> {
        let (question, offer) = (self.ask.question, &self.ask.question.offers[self.offer]);
        match question.topic {
            Topic::Play => Some(basic.answer(self.ask)),
            Topic::Trigger if question.offers.len() > 1 && !offer.compulsory => {
                Some(Answer::Skip(self.offer))
            }
            _ if question.optional && !offer.compulsory => Some(Answer::Decline),
            _ => (offer.targets.max + offer.cards.max == 0).then(|| self.ask.default_answer()),
        }
    }

    /// The cards in `apart` are left out of the count.
    fn ending(&self, start: &State, end: &State, apart: &[CardId]) -> TrialResult {
        let change = |seat: Seat| {
            let (before, after) = (start.player(seat), end.player(seat));
            if !after.is_alive() {
                let hurt = if before.is_alive() {
                    before.hp.max(1)
                } else {
                    0
                };
                return PlayerChange {
                    hurt: hurt as f32,
                    ..PlayerChange::default()
                };
            }
            let hp = (after.hp.max(0) + after.shield - before.hp.max(0) - before.shield) as f32;
            let holdings = self.holdings(end, seat, apart) - self.holdings(start, seat, apart);
            PlayerChange {
                hurt: (-hp).max(0.0),
                healed: hp.max(0.0),
                ..holdings
            }
        };
        let judgements = end
            .history
            .since(start.history.end())
            .map(|(_, event)| event);
        let mut judgements = judgements
            .filter(|event| event.kind == EventKind::Judgement && event.name == Some(self.subject));
        TrialResult {
            changes: start.seats().map(change).collect(),
            traces: self.traces(end),
            deadly: end.action_order().len() < start.action_order().len(),
            places: apart.iter().map(|card| end.card(*card).place).collect(),
            judged: judgements.find_map(|event| event.player.zip(event.card.as_ref()?.suit)),
        }
    }

    fn holdings(&self, state: &State, seat: Seat, apart: &[CardId]) -> PlayerChange {
        let player = state.player(seat);
        let count =
            |cards: &[CardId]| cards.iter().filter(|card| !apart.contains(card)).count() as f32;
        let foreign = player
            .delayed
            .iter()
            .filter(|card| state.card(**card).face.kind != self.subject && !apart.contains(card));
        let turns = state.extra_turns.iter().filter(|its| **its == seat).count() as f32
            - f32::from(player.face_down);
        PlayerChange {
            cards: count(&player.hand) + WORN * count(&player.equipment),
            other: DELAYED * foreign.count() as f32
                + PILED
                    * player
                        .piles
                        .iter()
                        .map(|(_, cards)| count(cards))
                        .sum::<f32>()
                + MAX_HP * player.max_hp as f32
                + CHAINED * f32::from(player.chained)
                + TURN * turns,
            ..PlayerChange::default()
        }
    }

    fn traces(&self, state: &State) -> Traces {
        let mut traces = Traces {
            lasting: 0,
            passing: 0,
            course: (state.stage, state.turn.plan.clone()),
        };
        let skills = state
            .players
            .iter()
            .flat_map(|player| &player.skills)
            .map(|held| (held.lasts, 1));
        let notes = state
            .notes
            .iter()
            .map(|note| (note.lasts, if note.key.is_mark { note.count() } else { 1 }));
        let laid = state
            .players
            .iter()
            .flat_map(|player| player.delayed.iter().chain(&player.equipment));
        let laid = laid
            .filter(|card| state.card(**card).face.kind == self.subject)
            .map(|_| (Lasts::Game, 1));
        for (lasts, count) in skills.chain(notes).chain(laid) {
            *if lasts > Lasts::Turn {
                &mut traces.lasting
            } else {
                &mut traces.passing
            } += i64::from(count);
        }
        traces
    }

    /// What happened inside a conversion itself, which is over before its card is used.
    fn side_effects(&self, start: &State, end: &State, selected: &[CardId]) -> Vec<PlayerChange> {
        let mut changes = vec![PlayerChange::default(); start.players.len()];
        let mut inside: Vec<EventId> = Vec::new();
        for (id, event) in end.history.since(start.history.end()) {
            let begins = inside.is_empty()
                && event.kind == EventKind::Skill
                && event.skill == Some(self.subject);
            if !begins && !event.parent.is_some_and(|parent| inside.contains(&parent)) {
                continue;
            }
            inside.push(id);
            if let Some(seat) = event.player.filter(|_| event.kind == EventKind::HpChange) {
                changes[seat.index()].hurt += (-event.amount).max(0) as f32;
                changes[seat.index()].other += HP * event.amount.max(0) as f32;
            }
            for moved in event
                .moves()
                .iter()
                .filter(|moved| !selected.contains(&moved.card))
            {
                moved
                    .from
                    .owner()
                    .into_iter()
                    .for_each(|seat| changes[seat.index()].cards -= 1.0);
                moved
                    .to
                    .owner()
                    .into_iter()
                    .for_each(|seat| changes[seat.index()].cards += 1.0);
            }
        }
        changes
    }
}

fn fate(
    start: &State,
    selected: &[CardId],
    places: &[Place],
    user: Seat,
    target: Option<Seat>,
) -> Option<CardDestinations> {
    let moves = || {
        selected
            .iter()
            .zip(places)
            .map(|(card, place)| (start.card(*card).place, *place))
    };
    let share = |test: &dyn Fn(Place, Place) -> bool| {
        moves().filter(|(from, to)| test(*from, *to)).count() as f32 / places.len() as f32
    };
    (!places.is_empty()).then(|| CardDestinations {
        lost: share(&|from, to| from.holder().is_some() && from != to),
        to_user: share(&|from, to| from.holder() != Some(user) && to.owner() == Some(user)),
        to_target: share(&|from, to| {
            from != to && target.is_some_and(|target| target != user && to.owner() == Some(target))
        }),
    })
}
