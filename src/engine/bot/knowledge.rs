//! What a bot knows about cards and skills: lessons, hints, and assumptions about what has no lesson.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{Arc, LazyLock};

use super::change::PlayerChange;
use super::lesson::{Decision, Lesson};
use super::profile::{Involvement, Profile};
use crate::base::Name;
use crate::engine::content::{Beneficiary, CardKind, CardType, Hints};
use crate::engine::rules::{Aiming, Fault, Rulebook};

/// The `keep` hint of an average card.
const AVERAGE_KEEP: f32 = 5.5;

const HARM: PlayerChange = PlayerChange {
    hurt: 0.7,
    healed: 0.0,
    cards: 0.0,
    other: 0.0,
};
const GAIN: PlayerChange = PlayerChange {
    hurt: 0.0,
    healed: 0.0,
    cards: 0.0,
    other: 1.5,
};

/// Designers mostly make things that help their user and harm their target.
pub static HELPFUL: LazyLock<Profile> = LazyLock::new(|| Profile::assumed(GAIN, HARM));
static HARMFUL: LazyLock<Profile> =
    LazyLock::new(|| Profile::assumed(PlayerChange::default(), HARM));
static KIND: LazyLock<Profile> = LazyLock::new(|| Profile::assumed(PlayerChange::default(), GAIN));
pub static NEUTRAL: LazyLock<Profile> = LazyLock::new(Profile::default);

/// Where lessons come from.
pub trait Lessons {
    fn lesson(&self, subject: Name) -> Option<&Lesson>;
}

#[derive(Clone)]
pub struct Knowledge {
    pub book: Arc<Rulebook>,
    lessons: Rc<dyn Lessons>,
    hints: bool,
    /// From the lessons consulted since [`Knowledge::take_faults`].
    faults: Rc<RefCell<Vec<Fault>>>,
}

impl Knowledge {
    pub fn new(book: Arc<Rulebook>, lessons: Rc<dyn Lessons>, hints: bool) -> Knowledge {
        Knowledge {
            book,
            lessons,
            hints,
            faults: Rc::default(),
        }
    }

    pub fn lesson(&self, subject: Name) -> Option<&Lesson> {
        let lesson = self.lessons.lesson(subject)?;
        for fault in &lesson.faults {
            let mut faults = self.faults.borrow_mut();
            if !faults
                .iter()
                .any(|known| known.script == fault.script && known.error == fault.error)
            {
                faults.push(fault.clone());
            }
        }
        Some(lesson)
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

    pub fn profile(
        &self,
        subject: Name,
        decision: Decision,
        option: Option<Name>,
    ) -> Option<&Profile> {
        self.lesson(subject)?.profile(decision, option)
    }

    /// What using a card does.
    pub fn use_of(&self, kind: Name) -> &Profile {
        self.profile(kind, Decision::Use, None).unwrap_or_else(|| {
            match self.book.card_rules(kind).aiming {
                Some((Aiming::Picked(_), _)) => &HARMFUL,
                Some((Aiming::Everyone, rule)) if rule.others => &HARMFUL,
                Some((Aiming::User, _))
                    if self.book.card(kind).card_type != CardType::DelayedTrick =>
                {
                    &KIND
                }
                _ => &NEUTRAL,
            }
        })
    }

    fn hints(&self, subject: Name) -> Option<&Hints> {
        let content = self.hints.then_some(&self.book.content)?;
        content
            .cards
            .get(subject)
            .map(|card| &card.hints)
            .or_else(|| Some(&content.skills.get(subject)?.hints))
    }

    pub fn bonus(&self, subject: Name) -> f32 {
        self.hints(subject)
            .and_then(|hints| hints.bonus)
            .unwrap_or(0.0)
    }

    /// The worth of a first card of this kind in hand.
    pub fn keep(&self, kind: &CardKind) -> f32 {
        if let Some(keep) = kind.hints.keep.filter(|_| self.hints) {
            return keep / AVERAGE_KEEP;
        }
        match kind.rescues {
            Some(Beneficiary::Anyone) => 1.7,
            Some(Beneficiary::Oneself) => 1.1,
            None if is_answer(kind) => 1.25,
            None if kind.card_type.slot().is_some() => 0.6 * self.worn(kind),
            None => {
                let profile = self.use_of(kind.id);
                let target = match self.book.card_rules(kind.id).aiming {
                    Some((Aiming::Picked(_), _)) => profile.target_worth().abs(),
                    Some((Aiming::Everyone, rule)) if rule.others => {
                        0.8 * profile.target_worth().abs()
                    }
                    Some((Aiming::User, _)) if kind.card_type != CardType::DelayedTrick => {
                        1.5 * profile.target_worth()
                    }
                    _ => 0.0,
                };
                (0.35 + 0.35 * (profile.user_worth() + target)).clamp(0.2, 1.5)
            }
        }
    }

    /// The worth of equipment to its wearer.
    pub fn worn(&self, kind: &CardKind) -> f32 {
        let usual = match kind.card_type {
            CardType::Weapon => 0.9 + 0.1 * kind.range.min(3) as f32,
            CardType::Armor => 1.8,
            CardType::DefensiveHorse => 1.3,
            _ => 0.8,
        };
        // Trials of equipment are noisy, so they count only if they are damning.
        let tried = self
            .profile(kind.id, Decision::Use, None)
            .map_or(0.0, |its| its.user_worth() + its.rest[1]);
        usual + self.bonus(kind.id) + if tried < -1.5 { tried - usual } else { 0.0 }
    }

    /// The worth of a delayed trick to the player in whose zone it lies.
    pub fn burden(&self, kind: Name) -> f32 {
        let profile = self.use_of(kind);
        let worth = profile.mean(Involvement::Target).worth() + profile.rest[1];
        if worth > 1.0 { worth } else { worth.min(-1.0) }
    }
}

pub fn is_answer(kind: &CardKind) -> bool {
    !kind.offsets_families.is_empty() || !kind.offsets_types.is_empty()
}
