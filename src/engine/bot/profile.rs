//! Profiles: what taking one kind of decision does to each player who is involved in it.

use smallvec::SmallVec;
use strum::{EnumCount, VariantArray};

use super::change::PlayerChange;
use crate::base::Seat;

/// How a player is involved in a decision. One player can be involved in several ways, such as
/// user and target, and then the changes add up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, VariantArray)]
pub enum Involvement {
    /// Takes the decision.
    User,
    /// Owns the skill, which somebody else invokes.
    Owner,
    /// Causes the event that the decision is about.
    Source,
    /// Is the player to whom that event happens.
    Player,
    Target,
    /// Is a picked target after the first.
    LaterTarget,
    /// Is involved in no other way.
    Bystander,
}

pub type Involvements = SmallVec<[Involvement; 8]>;

/// The players who are involved in a decision whatever is selected, named as in [`Involvement`].
#[derive(Clone, Copy, Debug)]
pub struct Parties {
    pub user: Seat,
    pub owner: Option<Seat>,
    pub source: Option<Seat>,
    pub player: Option<Seat>,
    /// The amount of the event that the decision is about, such as points of damage.
    pub amount: i32,
}

impl Parties {
    pub fn only_user(user: Seat) -> Parties {
        Parties {
            user,
            owner: None,
            source: None,
            player: None,
            amount: 0,
        }
    }
}

/// One way to take a decision: as much of its selection as a profile depends on.
#[derive(Clone, Copy)]
pub struct ProposedAction<'a> {
    pub parties: &'a Parties,
    pub targets: &'a [Seat],
    /// The user picked the targets, so their order can matter.
    pub targets_are_picked: bool,
    pub card_count: usize,
}

impl ProposedAction<'_> {
    /// The other player whom the action is most closely about.
    pub fn counterpart(&self) -> Option<Seat> {
        let parties = self.parties;
        let others = [parties.player, parties.source, parties.owner];
        let targets = self.targets.iter().copied();
        let mut closest_first = targets.chain(others.into_iter().flatten());
        closest_first.find(|seat| *seat != parties.user)
    }

    /// Every way in which a player is involved, in the order of [`Involvement`]. It is never empty.
    pub fn involvements(&self, seat: Seat) -> Involvements {
        let mut involvements = Involvements::new();
        if self.parties.user == seat {
            involvements.push(Involvement::User);
        }
        if self.parties.owner == Some(seat) {
            involvements.push(Involvement::Owner);
        }
        if self.parties.source == Some(seat) {
            involvements.push(Involvement::Source);
        }
        if self.parties.player == Some(seat) {
            involvements.push(Involvement::Player);
        }
        if let Some(position) = self.targets.iter().position(|target| *target == seat) {
            if position > 0 && self.targets_are_picked {
                involvements.push(Involvement::LaterTarget);
            } else {
                involvements.push(Involvement::Target);
            }
        }
        if involvements.is_empty() {
            involvements.push(Involvement::Bystander);
        }
        involvements
    }
}

/// A number that the size of a change may depend on. Unless it names the user or the selection, it
/// is about the player who is changed. One that says yes or no is 1 or 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, VariantArray)]
pub enum Feature {
    SelectedCards,
    Targets,
    Wounded,
    LostHp,
    OnLastHp,
    HasCards,
    HandSize,
    /// How many more cards the player holds than they have hp.
    CardsAboveHp,
    /// Whether the player holds at least as many cards as they have hp.
    CardsReachHp,
    /// How many fewer cards the player holds than their max hp.
    CardsBelowMaxHp,
    /// How many more cards the other target, or else the user, holds.
    HandSizeGap,
    Male,
    FaceDown,
    Chained,
    DelayedTricks,
    UserLostHp,
    /// How many attack cards the user holds.
    UserAttacks,
    /// See [`Parties::amount`].
    Amount,
    /// The highest rank in the user's hand.
    UserTopRank,
    /// The user's attitude to the player. What the user gains often depends on whom it comes from,
    /// so for the user's own change, this and those below are about their counterpart.
    Attitude,
    HasWeapon,
    HasEquipment,
    /// How many fewer cards the player holds than whoever holds the most, up to two.
    CardsBehind,
}

/// Predicts one amount of a [`PlayerChange`] from features.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LinearModel {
    /// The prediction where no feature is known, or none matters.
    pub mean: f32,
    pub intercept: f32,
    pub slopes: Vec<(Feature, f32)>,
    /// Predictions stay between the least and the greatest amount that training saw.
    pub min: f32,
    pub max: f32,
}

impl LinearModel {
    fn constant(mean: f32) -> LinearModel {
        LinearModel {
            mean,
            ..LinearModel::default()
        }
    }

    fn predict(&self, measure: impl Fn(Feature) -> f32) -> f32 {
        if self.slopes.is_empty() {
            return self.mean;
        }
        let sum: f32 = self
            .slopes
            .iter()
            .map(|(feature, slope)| slope * measure(*feature))
            .sum();
        (self.intercept + sum).clamp(self.min, self.max)
    }
}

/// A model for each of [`PlayerChange::amounts`].
pub type ChangeModel = [LinearModel; PlayerChange::AMOUNTS];

/// Where the selected cards end up, as shares of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CardDestinations {
    /// The share that the player who holds them loses, whoever gets them.
    pub lost: f32,
    pub to_user: f32,
    pub to_target: f32,
    /// The part of `lost` that goes to a pile from which it can still be played or spent.
    pub stored: f32,
    /// The share that is put on top of the draw pile.
    pub to_draw_pile: f32,
    /// The share that only changes places with a card of the user's hand or pile.
    pub exchanged: f32,
}

impl CardDestinations {
    /// Every card is lost, and nobody gets any.
    pub const SPENT: CardDestinations = CardDestinations {
        lost: 1.0,
        to_user: 0.0,
        to_target: 0.0,
        stored: 0.0,
        to_draw_pile: 0.0,
        exchanged: 0.0,
    };
}

impl Default for CardDestinations {
    fn default() -> CardDestinations {
        CardDestinations::SPENT
    }
}

/// A number that a decision's indirect value may depend on: see [`Profile::indirect_weights`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, VariantArray)]
pub enum IndirectFeature {
    /// Always 1, so its weight is what the user gets in any case.
    Constant,
    /// The user's attitude to those whom the decision is aimed at, so its weight is what each of
    /// them gets.
    TargetAttitude,
    /// Whether the user can still attack in this turn.
    CanAttack,
    /// The size of the user's hand.
    HandSize,
    /// How likely the user's best attack in this turn is to hit.
    HitChance,
    /// How many attack cards the user holds beyond the first.
    SpareAttacks,
    /// How many more cards the user holds than they have hp.
    Surplus,
    /// How likely an attack of the user's is to hit the first target, if they are an enemy.
    AttackOnTarget,
    /// Whether the user has a delayed trick.
    HasDelayed,
    /// How high the highest rank in the user's hand is.
    TopRank,
    /// That times [`IndirectFeature::TargetAttitude`], so its weight is what it does to the others.
    TopRankByAttitude,
}

impl IndirectFeature {
    /// Whether it is about how the user's own turn will go. In any other turn it counts as 0.
    pub fn is_about_own_turn(self) -> bool {
        use IndirectFeature::*;
        matches!(
            self,
            CanAttack | HitChance | SpareAttacks | Surplus | AttackOnTarget | HasDelayed
        )
    }
}

/// A number for each [`IndirectFeature`], at the index `feature as usize`.
pub type ByIndirectFeature = [f32; IndirectFeature::COUNT];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Profile {
    /// For each [`Involvement`], what happens to such a player at once. It leaves out the selected
    /// cards themselves.
    pub changes: [Option<ChangeModel>; Involvement::COUNT],
    /// The weights of a linear model of the indirect value to the user. That is the value of what
    /// comes later, and of what happens to players who are picked later.
    pub indirect_weights: ByIndirectFeature,
    pub destinations: CardDestinations,
    /// Added to the value, so that a close call is settled the way that most trials went.
    pub bias: f32,
}

impl Profile {
    /// A profile for a decision that has never been tried.
    pub fn assumed(to_user: PlayerChange, to_target: PlayerChange) -> Profile {
        let constant = |change: PlayerChange| Some(change.amounts().map(LinearModel::constant));
        let mut profile = Profile::default();
        profile.changes[Involvement::User as usize] = constant(to_user);
        profile.changes[Involvement::Target as usize] = constant(to_target);
        profile
    }

    /// Later targets are treated like the first, unless they have a model of their own.
    fn model(&self, involvement: Involvement) -> Option<&ChangeModel> {
        let model = self.changes[involvement as usize].as_ref();
        if model.is_none() && involvement == Involvement::LaterTarget {
            return self.changes[Involvement::Target as usize].as_ref();
        }
        model
    }

    /// Whether it says what happens to a player who is involved in this way.
    pub fn covers(&self, involvement: Involvement) -> bool {
        self.model(involvement).is_some()
    }

    /// What happens to a player whose features are given by `measure`.
    pub fn predict_change(
        &self,
        involvement: Involvement,
        measure: impl Fn(Feature) -> f32,
    ) -> PlayerChange {
        let Some(model) = self.model(involvement) else {
            return PlayerChange::NONE;
        };
        PlayerChange::from_amounts(model.each_ref().map(|amount| amount.predict(&measure)))
    }

    /// Whether what happens to a player who is involved in this way depends on a feature.
    pub fn depends_on(&self, involvement: Involvement, feature: Feature) -> bool {
        let amounts = self.model(involvement).into_iter().flatten();
        let mut slopes = amounts.flat_map(|amount| &amount.slopes);
        slopes.any(|(known, _)| *known == feature)
    }

    /// What happens to an average player.
    pub fn mean_change(&self, involvement: Involvement) -> PlayerChange {
        let Some(model) = self.model(involvement) else {
            return PlayerChange::NONE;
        };
        PlayerChange::from_amounts(model.each_ref().map(|amount| amount.mean))
    }

    pub fn indirect_value_to_target(&self) -> f32 {
        self.indirect_weights[IndirectFeature::TargetAttitude as usize]
    }

    /// The whole value of being a target, to an average player.
    pub fn value_to_target(&self) -> f32 {
        self.mean_change(Involvement::Target).value()
            + self.indirect_value_to_target()
            + self.destinations.to_target
    }

    /// The whole value of being the user, to an average player.
    pub fn value_to_user(&self) -> f32 {
        self.mean_change(Involvement::User).value()
            + self.indirect_weights[IndirectFeature::Constant as usize]
    }
}
