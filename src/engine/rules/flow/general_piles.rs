//! Dealing generals from the pool into piles.

use crate::base::{Name, Seat, Seats};
use crate::engine::rules::{Game, LogEvent};
use crate::engine::state::{GeneralPileKey, Player, Stage, State};

/// A pile that generals are put in, and on what terms.
#[derive(Clone, Copy)]
pub struct GeneralDestination {
    pub pile: GeneralPileKey,
    /// Who sees the generals, beside the pile's holder.
    pub viewers: Seats,
    /// Makes the pile outlast the opening.
    pub keep: bool,
}

impl GeneralDestination {
    pub(super) fn seen_by(&self) -> Seats {
        let holder = self.pile.holder.map_or(Seats::NONE, Seats::from);
        self.viewers.union(holder)
    }
}

impl Game {
    /// The generals of the pool that are at no seat and in no pile.
    pub(super) fn free_generals(&self) -> Vec<Name> {
        self.read(|state| {
            let mut generals = state.general_pool.to_vec();
            generals.retain(|general| !is_taken(state, *general));
            generals
        })
    }

    /// The free generals in random order. The whole pool is shuffled, and then the taken ones make
    /// way for the last ones. So two games that differ in a fixed general still deal the others
    /// alike, on which the paired comparisons of `balance` depend.
    pub(super) fn shuffled_free_generals(&self) -> Vec<Name> {
        self.write(|state| {
            let mut generals = state.general_pool.to_vec();
            state.random.split().shuffle(&mut generals);
            let mut index = 0;
            while let Some(&general) = generals.get(index) {
                if is_taken(state, general) || generals[..index].contains(&general) {
                    generals.swap_remove(index);
                } else {
                    index += 1;
                }
            }
            generals
        })
    }

    /// The unused generals as a script may know them. The list follows from public facts alone, so
    /// it keeps a general that is face-down. While anybody is concealed, it lacks every general
    /// that could be, since the one that was missing would be theirs.
    pub fn openly_unused_generals(&self) -> Vec<Name> {
        self.read(|state| {
            let mut generals = state.general_pool.to_vec();
            generals.retain(|general| !is_openly_taken(state, *general));
            let mut players = state.players.iter();
            if players.any(|player| player.concealed.is_some()) {
                generals.retain(|general| !self.book.conceals(self.book.skills_of(*general)));
            }
            generals
        })
    }

    /// Deals up to `count` free generals that fit to each pile, and as many to one as to another.
    pub fn deal_generals(
        &self,
        destinations: &[GeneralDestination],
        count: usize,
        fits: impl Fn(Name) -> bool,
    ) {
        let stacked = self.read(|state| state.generals_in(GeneralPileKey::stacked()));
        let mut generals = stacked;
        generals.extend(self.shuffled_free_generals());
        generals.retain(|general| fits(*general));
        let count = count.min(generals.len() / destinations.len().max(1));
        for (index, destination) in destinations.iter().enumerate() {
            let share = &generals[index * count..][..count];
            self.unstack_generals(share);
            self.add_generals(*destination, share);
        }
    }

    fn unstack_generals(&self, dealt: &[Name]) {
        self.write(|state| {
            for pile in &mut state.general_piles {
                if pile.key == GeneralPileKey::stacked() {
                    pile.generals
                        .retain(|piled| !dealt.contains(&piled.general));
                }
            }
        });
    }

    /// Puts generals at the end of a pile, wherever else they are.
    pub fn add_generals(&self, destination: GeneralDestination, generals: &[Name]) {
        let picker = None;
        self.put_generals(destination, generals, picker);
    }

    pub(super) fn put_generals(
        &self,
        destination: GeneralDestination,
        generals: &[Name],
        picker: Option<Seat>,
    ) {
        let GeneralDestination { pile, keep, .. } = destination;
        let seen_by = destination.seen_by();
        self.write(|state| {
            let is_opening = matches!(state.stage, Stage::Setup { .. });
            state.general_pile_mut(pile).is_kept |= keep || !is_opening;
            state.pile_generals(pile, generals, seen_by);
        });
        if !generals.is_empty() {
            self.log(|| LogEvent::Generals {
                holder: pile.holder,
                pile: pile.name,
                picker,
                count: generals.len(),
                generals: generals.to_vec(),
                seen_by,
            });
        }
    }

    /// Does away with the piles that were only for the opening.
    pub(super) fn put_away_general_piles(&self) {
        self.write(|state| state.general_piles.retain(|pile| pile.is_kept));
    }

    /// The generals of the pile can be dealt again.
    pub fn clear_generals(&self, key: GeneralPileKey) {
        self.write(|state| state.general_piles.retain(|pile| pile.key != key));
    }
}

fn is_taken(state: &State, general: Name) -> bool {
    let mut seated = state.players.iter().flat_map(Player::true_generals);
    seated.any(|seated| seated == general)
        || state.piled_generals().any(|piled| piled.general == general)
}

/// A general that is concealed in the middle of a game was seen at its seat before.
fn is_openly_taken(state: &State, general: Name) -> bool {
    let is_seated = state.players.iter().any(|player| {
        let concealed = player.concealed.as_ref().map(|concealed| concealed.general);
        [player.general, player.deputy, concealed].contains(&Some(general))
    });
    let mut piled = state.piled_generals();
    is_seated || piled.any(|piled| piled.general == general && piled.seen_by == Seats::ALL)
}
