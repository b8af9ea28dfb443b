//! The ways to answer that `basic` weighs against each other.

use smallvec::SmallVec;

use crate::base::Name;
use crate::engine::rules::{Answer, Offer, Selection};

/// The gain of an answer that isn't weighed against others. It only has to beat declining.
pub const NOMINAL_GAIN: f32 = 0.1;

/// How many candidates to look for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// Only as many as it takes to find the best answer.
    Quick,
    /// Some for every offer, with more than one way to take it, for `search` to try.
    Thorough,
}

/// One way to take an offer.
#[derive(Clone, Debug)]
pub struct CandidateAnswer {
    pub offer_index: usize,
    pub selection: Selection,
    /// How much more value it has than declining.
    pub gain: f32,
}

pub type Candidates = SmallVec<[CandidateAnswer; 2]>;

impl CandidateAnswer {
    /// Takes an offer of one real card that needs no targets.
    pub fn only_card(offer_index: usize, offer: &Offer, gain: f32) -> CandidateAnswer {
        CandidateAnswer {
            offer_index,
            selection: Selection {
                cards: offer.pool.clone(),
                ..Selection::default()
            },
            gain,
        }
    }

    /// Takes an offer by choosing one of its options, which a rule has settled on.
    pub fn only_option(offer_index: usize, option: Name) -> CandidateAnswer {
        CandidateAnswer {
            offer_index,
            selection: Selection {
                option: Some(option),
                ..Selection::default()
            },
            gain: NOMINAL_GAIN,
        }
    }

    /// Whether it gains more than the best so far, or is the first.
    pub fn improves_on(&self, best: &Option<CandidateAnswer>) -> bool {
        best.as_ref().is_none_or(|best| self.gain > best.gain)
    }
}

impl From<CandidateAnswer> for Answer {
    fn from(candidate: CandidateAnswer) -> Answer {
        Answer::Take {
            offer: candidate.offer_index,
            selection: candidate.selection,
        }
    }
}
