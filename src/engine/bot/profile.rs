//! What taking one kind of decision does to each player who has a part in it.

use smallvec::SmallVec;

use super::change::PlayerChange;
use crate::base::Seat;

/// Declares an enum with `ALL`, its values in order.
macro_rules! listed {
    ($(#[$meta:meta])* pub enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $($(#[$variant_meta])* $variant,)+
        }

        impl $name {
            pub const ALL: [$name; [$($name::$variant),+].len()] = [$($name::$variant),+];
        }
    };
}

listed! {
    /// A player can have several parts, such as user and target, and their changes add up.
    pub enum Involvement {
        User,
        /// Of a skill that somebody else invokes.
        Owner,
        /// Who causes the event that the decision is about, and whom it happens to.
        Source,
        Player,
        Target,
        /// A picked target after the first.
        LaterTarget,
        /// A player with no other part.
        Bystander,
    }
}

/// The players whom a decision concerns whatever is selected.
#[derive(Clone, Copy, Debug, Default)]
pub struct Parties {
    pub user: Seat,
    pub owner: Option<Seat>,
    pub source: Option<Seat>,
    pub player: Option<Seat>,
    pub amount: i32,
}

/// A decision with its selection.
#[derive(Clone, Copy)]
pub struct Act<'a> {
    pub parties: &'a Parties,
    pub targets: &'a [Seat],
    /// The targets were picked, so their order can matter.
    pub picked: bool,
    pub cards: usize,
}

impl Act<'_> {
    pub fn parts(&self, seat: Seat) -> SmallVec<[Involvement; 8]> {
        let Parties {
            user,
            owner,
            source,
            player,
            ..
        } = *self.parties;
        let mut parts = SmallVec::new();
        for (part, holder) in [
            (Involvement::User, Some(user)),
            (Involvement::Owner, owner),
            (Involvement::Source, source),
            (Involvement::Player, player),
        ] {
            if holder == Some(seat) {
                parts.push(part);
            }
        }
        match self.targets.iter().position(|target| *target == seat) {
            Some(1..) if self.picked => parts.push(Involvement::LaterTarget),
            Some(_) => parts.push(Involvement::Target),
            None if parts.is_empty() => parts.push(Involvement::Bystander),
            None => {}
        }
        parts
    }
}

listed! {
    /// Something that the size of a change may depend on. Unless it names the user, it is about the changed player.
    pub enum Feature {
        SelectedCards,
        Targets,
        Wounded,
        LostHp,
        HasCards,
        HandSize,
        /// Cards above the player's hp.
        Surplus,
        /// Cards short of the player's max hp.
        Room,
        /// How many more cards the other target, or else the user, holds.
        Shortfall,
        FaceDown,
        Chained,
        UserLostHp,
        UserAttacks,
        Amount,
    }
}

/// One amount of a [`PlayerChange`], kept within what has been seen.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LinearModel {
    pub mean: f32,
    pub base: f32,
    pub slopes: Vec<(Feature, f32)>,
    pub range: (f32, f32),
}

impl LinearModel {
    pub fn at(&self, feature: impl Fn(Feature) -> f32) -> f32 {
        if self.slopes.is_empty() {
            return self.mean;
        }
        let sum: f32 = self
            .slopes
            .iter()
            .map(|(which, slope)| slope * feature(*which))
            .sum();
        (self.base + sum).clamp(self.range.0, self.range.1)
    }
}

/// Where the selected cards end up, as shares of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CardDestinations {
    pub lost: f32,
    pub to_user: f32,
    pub to_target: f32,
}

impl Default for CardDestinations {
    fn default() -> CardDestinations {
        CardDestinations {
            lost: 1.0,
            to_user: 0.0,
            to_target: 0.0,
        }
    }
}

/// What the rest of a decision's worth depends on: a constant, the user's attitude to those it is aimed at, whether
/// the user can attack, and the size of their hand.
pub type Outlook = [f32; 4];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Profile {
    /// By [`Involvement`]: what happens at once, leaving out the selected cards themselves.
    pub changes: [Option<[LinearModel; 4]>; Involvement::ALL.len()],
    /// The worth to the user of what comes later, and of what befalls players picked later.
    pub rest: Outlook,
    pub fate: CardDestinations,
    /// Settles a close call the way that most trials went.
    pub leaning: f32,
}

impl Profile {
    /// For a decision that has never been tried.
    pub fn assumed(user: PlayerChange, target: PlayerChange) -> Profile {
        let mut profile = Profile::default();
        for (part, change) in [(Involvement::User, user), (Involvement::Target, target)] {
            profile.changes[part as usize] = Some(change.amounts().map(|mean| LinearModel {
                mean,
                ..LinearModel::default()
            }));
        }
        profile
    }

    pub fn lines(&self, part: Involvement) -> Option<&[LinearModel; 4]> {
        let lines = self.changes[part as usize].as_ref();
        if part == Involvement::LaterTarget {
            lines.or(self.lines(Involvement::Target))
        } else {
            lines
        }
    }

    pub fn change(&self, part: Involvement, feature: impl Fn(Feature) -> f32) -> PlayerChange {
        self.lines(part).map_or(PlayerChange::default(), |lines| {
            lines.each_ref().map(|line| line.at(&feature)).into()
        })
    }

    pub fn mean(&self, part: Involvement) -> PlayerChange {
        self.lines(part).map_or(PlayerChange::default(), |lines| {
            lines.each_ref().map(|line| line.mean).into()
        })
    }

    /// What being aimed at is worth to an average player.
    pub fn target_worth(&self) -> f32 {
        self.mean(Involvement::Target).worth() + self.rest[1] + self.fate.to_target
    }

    pub fn user_worth(&self) -> f32 {
        self.mean(Involvement::User).worth() + self.rest[0]
    }
}
