//! What a bot knows about cards and skills: lessons, hints, and assumptions about what has no
//! lesson.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{Arc, LazyLock};

use super::change::PlayerChange;
use super::lesson::{Decision, DecisionKey, Lesson, Occasion};
use super::profile::{Involvement, Profile};
use crate::base::Name;
use crate::engine::content::{Beneficiary, CardKind, CardType, Hints};
use crate::engine::rules::{Aiming, Fault, Rulebook};

/// The `keep` hint of an average card.
const AVERAGE_KEEP_HINT: f32 = 5.5;

/// The value in hand of a card that can rescue any dying player.
const RESCUE_CARD_VALUE: f32 = 1.7;
/// The value in hand of a card that can rescue only its holder.
const SELF_RESCUE_CARD_VALUE: f32 = 1.1;
/// The value in hand of a card that offsets another.
const OFFSET_CARD_VALUE: f32 = 1.25;
/// The share of its value that equipment has while it is still in hand.
const UNEQUIPPED_SHARE: f32 = 0.6;
/// Any other card in hand has this value, plus a share of the value of using it.
const BASE_CARD_VALUE: f32 = 0.35;
const USE_VALUE_SHARE: f32 = 0.35;
/// The bounds of that sum, which keep one odd lesson from ruling a whole hand.
const MIN_CARD_VALUE: f32 = 0.2;
const MAX_CARD_VALUE: f32 = 1.5;
/// The weight of a card's effect on its targets when it hits all others, friends among them.
const MASS_EFFECT_WEIGHT: f32 = 0.8;
/// The weight of that effect when its target is always the user.
const SELF_EFFECT_WEIGHT: f32 = 1.5;

/// The value of an equipped weapon, before its range is added.
const WEAPON_VALUE: f32 = 0.9;
/// What each step of a weapon's range adds, up to a range that reaches most players.
const VALUE_PER_RANGE: f32 = 0.1;
const MAX_USEFUL_RANGE: i32 = 3;
/// The values of the remaining kinds of equipment, once equipped.
const ARMOR_VALUE: f32 = 1.8;
const DEFENSIVE_HORSE_VALUE: f32 = 1.3;
const OTHER_EQUIPMENT_VALUE: f32 = 0.8;
/// Trials of equipment are noisy, so they count only if they show a value below this.
const CLEARLY_HARMFUL_EQUIPMENT: f32 = -1.5;
/// A delayed trick counts as good only if trials show a value above this.
const CLEARLY_HELPFUL_DELAYED: f32 = 1.0;
/// Any other delayed trick is taken to be at least this bad.
const DELAYED_VALUE_AT_MOST: f32 = -1.0;

/// What something that has no lesson is assumed to do to a player whom it harms.
const ASSUMED_HARM: PlayerChange = PlayerChange::damage(0.7);
/// What it is assumed to do to a player whom it helps.
const ASSUMED_HELP: PlayerChange = PlayerChange {
    other: 1.5,
    ..PlayerChange::NONE
};

/// The same two, for something that is cheap.
const ASSUMED_SLIGHT_HARM: PlayerChange = PlayerChange::damage(0.1);
const ASSUMED_SLIGHT_HELP: PlayerChange = PlayerChange {
    other: 0.3,
    ..PlayerChange::NONE
};

/// Designers mostly make things that help their user and harm their target.
pub static HELPS_USER: LazyLock<Profile> =
    LazyLock::new(|| Profile::assumed(ASSUMED_HELP, ASSUMED_HARM));
/// What they let be done any number of times for a card is seldom worth a good one.
pub static HELPS_USER_A_LITTLE: LazyLock<Profile> =
    LazyLock::new(|| Profile::assumed(ASSUMED_SLIGHT_HELP, ASSUMED_SLIGHT_HARM));
static HARMS_TARGET: LazyLock<Profile> =
    LazyLock::new(|| Profile::assumed(PlayerChange::NONE, ASSUMED_HARM));
static HELPS_TARGET: LazyLock<Profile> =
    LazyLock::new(|| Profile::assumed(PlayerChange::NONE, ASSUMED_HELP));
pub static NO_EFFECT: LazyLock<Profile> = LazyLock::new(Profile::default);

/// Where lessons come from.
pub trait Lessons {
    fn lesson(&self, subject: Name) -> Option<&Lesson>;
}

#[derive(Clone)]
pub struct Knowledge {
    pub book: Arc<Rulebook>,
    /// Whether the `hints` in data files count. At first they don't.
    pub follows_hints: bool,
    lessons: Rc<dyn Lessons>,
    /// The faults of the lessons that were consulted since [`Knowledge::take_faults`].
    faults: Rc<RefCell<Vec<Fault>>>,
}

impl Knowledge {
    pub fn new(book: Arc<Rulebook>, lessons: Rc<dyn Lessons>) -> Knowledge {
        Knowledge {
            book,
            follows_hints: false,
            lessons,
            faults: Rc::default(),
        }
    }

    /// Looks up a lesson, and notes the faults that were met in learning it.
    pub fn lesson(&self, subject: Name) -> Option<&Lesson> {
        let lesson = self.lessons.lesson(subject)?;
        for fault in &lesson.faults {
            self.note_fault(fault);
        }
        Some(lesson)
    }

    fn note_fault(&self, fault: &Fault) {
        let mut faults = self.faults.borrow_mut();
        let is_known = faults
            .iter()
            .any(|known| known.script == fault.script && known.error == fault.error);
        if !is_known {
            faults.push(fault.clone());
        }
    }

    /// Gives this value a list of faults of its own. A plain clone shares the list, so that the
    /// faults which a rollout meets reach the bot that started it.
    pub fn unshare_faults(&mut self) {
        let faults = self.faults.borrow().clone();
        self.faults = Rc::new(RefCell::new(faults));
    }

    pub fn take_faults(&self) -> Vec<Fault> {
        self.faults.take()
    }

    /// What a decision does with an option, if training has met it.
    pub fn learned_profile(
        &self,
        key: DecisionKey,
        option: Option<Name>,
        occasion: Option<Occasion>,
    ) -> Option<&Profile> {
        self.lesson(key.subject)?
            .profile(key.decision, option, occasion)
    }

    fn learned_card_profile(&self, kind: Name) -> Option<&Profile> {
        self.lesson(kind)?.profile(Decision::Use, None, None)
    }

    /// What using a card does: as learned, or else as the way that it is aimed suggests.
    pub fn card_profile(&self, kind: Name) -> &Profile {
        if let Some(profile) = self.learned_card_profile(kind) {
            return profile;
        }
        match self.book.card_rules(kind).aiming {
            Some((Aiming::Picked(_), _)) => &HARMS_TARGET,
            Some((Aiming::Everyone, rule)) if rule.others => &HARMS_TARGET,
            Some((Aiming::User, _)) if !is_delayed(self.book.card(kind)) => &HELPS_TARGET,
            _ => &NO_EFFECT,
        }
    }

    fn hints(&self, subject: Name) -> Option<&Hints> {
        if !self.follows_hints {
            return None;
        }
        let content = &self.book.content;
        if let Some(card) = content.cards.get(subject) {
            return Some(&card.hints);
        }
        Some(&content.skills.get(subject)?.hints)
    }

    /// What the author's hint adds to the value of using a card or skill.
    pub fn hinted_bonus(&self, subject: Name) -> f32 {
        self.hints(subject)
            .and_then(|hints| hints.bonus)
            .unwrap_or(0.0)
    }

    /// The value of a first card of this kind in hand.
    pub fn value_in_hand(&self, kind: &CardKind) -> f32 {
        if self.follows_hints
            && let Some(keep) = kind.hints.keep
        {
            return keep / AVERAGE_KEEP_HINT;
        }
        match kind.rescues {
            Some(Beneficiary::Anyone) => RESCUE_CARD_VALUE,
            Some(Beneficiary::Oneself) => SELF_RESCUE_CARD_VALUE,
            None if can_offset(&self.book, kind) => OFFSET_CARD_VALUE,
            None if is_equipment(kind) => UNEQUIPPED_SHARE * self.value_equipped(kind),
            None => {
                let value = BASE_CARD_VALUE + USE_VALUE_SHARE * self.value_of_using(kind);
                value.clamp(MIN_CARD_VALUE, MAX_CARD_VALUE)
            }
        }
    }

    /// What an average use of a card gains. Harm to others counts as a gain, just as help does,
    /// since the user will aim it at the right side.
    fn value_of_using(&self, kind: &CardKind) -> f32 {
        let profile = self.card_profile(kind.id);
        let from_targets = match self.book.card_rules(kind.id).aiming {
            Some((Aiming::Picked(_), _)) => profile.value_to_target().abs(),
            Some((Aiming::Everyone, rule)) if rule.others => {
                MASS_EFFECT_WEIGHT * profile.value_to_target().abs()
            }
            Some((Aiming::User, _)) if !is_delayed(kind) => {
                SELF_EFFECT_WEIGHT * profile.value_to_target()
            }
            _ => 0.0,
        };
        profile.value_to_user() + from_targets
    }

    /// The value of equipment to the player who has it equipped.
    pub fn value_equipped(&self, kind: &CardKind) -> f32 {
        let assumed = match kind.card_type {
            CardType::Weapon => {
                WEAPON_VALUE + VALUE_PER_RANGE * kind.range.min(MAX_USEFUL_RANGE) as f32
            }
            CardType::Armor => ARMOR_VALUE,
            CardType::DefensiveHorse => DEFENSIVE_HORSE_VALUE,
            _ => OTHER_EQUIPMENT_VALUE,
        };
        let learned = match self.learned_card_profile(kind.id) {
            Some(profile) => profile.value_to_user() + profile.indirect_value_to_target(),
            None => 0.0,
        };
        let mut value = assumed + self.hinted_bonus(kind.id);
        if learned < CLEARLY_HARMFUL_EQUIPMENT {
            value += learned - assumed;
        }
        value
    }

    /// The value of a delayed trick to the player in whose judgement zone it lies.
    pub fn value_delayed(&self, kind: Name) -> f32 {
        let profile = self.card_profile(kind);
        let value =
            profile.mean_change(Involvement::Target).value() + profile.indirect_value_to_target();
        if value > CLEARLY_HELPFUL_DELAYED {
            value
        } else {
            value.min(DELAYED_VALUE_AT_MOST)
        }
    }
}

/// Whether a card can be used in answer to another, to offset it.
pub fn can_offset(book: &Rulebook, kind: &CardKind) -> bool {
    let offsets =
        |kind: &CardKind| !kind.offsets_families.is_empty() || !kind.offsets_types.is_empty();
    let is_variant = kind.family != kind.id;
    offsets(kind) || (is_variant && book.content.cards.get(kind.family).is_some_and(offsets))
}

pub fn is_equipment(kind: &CardKind) -> bool {
    kind.card_type.slot().is_some()
}

pub fn is_delayed(kind: &CardKind) -> bool {
    kind.card_type == CardType::DelayedTrick
}

/// Whether the user of a card picks its targets.
pub fn has_picked_targets(book: &Rulebook, kind: Name) -> bool {
    matches!(book.card_rules(kind).aiming, Some((Aiming::Picked(_), _)))
}

/// Whether the target of a card is always its user.
pub fn targets_user(book: &Rulebook, kind: Name) -> bool {
    matches!(book.card_rules(kind).aiming, Some((Aiming::User, _)))
}

/// An attack is a card that is aimed at players and limited in its number of uses. It is the card
/// that weapons and many skills are about.
pub fn is_attack(book: &Rulebook, kind: Name) -> bool {
    let rules = book.card_rules(kind);
    rules.limit.is_some() && matches!(rules.aiming, Some((Aiming::Picked(_), _)))
}
