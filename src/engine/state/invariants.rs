//! What must hold of every state, whatever the scripts do.

use super::{CardId, Life, Place, State};

impl State {
    /// Describes the first broken invariant. `at_rest` adds those that hold only while no event is in flight.
    pub fn check_invariants(&self, at_rest: bool) -> Result<(), String> {
        let mut places = vec![Place::DrawPile, Place::DiscardPile, Place::Processing];
        for seat in self.seats() {
            places.extend([
                Place::Hand(seat),
                Place::Equipment(seat),
                Place::Delayed(seat),
            ]);
            places.extend(
                self.player(seat)
                    .piles
                    .iter()
                    .map(|(name, _)| Place::Pile(seat, *name)),
            );
        }
        let mut found = vec![false; self.cards.len()];
        for &place in &places {
            for &id in self.cards_at(place) {
                if self
                    .cards
                    .get(id.index())
                    .is_none_or(|card| card.place != place)
                {
                    return Err(format!("{id:?} is listed in {place:?} but is not there"));
                }
                if std::mem::replace(&mut found[id.index()], true) {
                    return Err(format!("{id:?} is listed twice in {place:?}"));
                }
                let holder_is_dead = place
                    .holder()
                    .is_some_and(|seat| self.player(seat).life == Life::Dead);
                if at_rest && (place == Place::Processing || holder_is_dead) {
                    return Err(format!("{id:?} was left behind in {place:?}"));
                }
            }
        }
        if let Some(lost) = self
            .cards
            .iter()
            .zip(&found)
            .position(|(card, found)| !found && card.place != Place::Void)
        {
            return Err(format!("{:?} is in no zone", CardId(lost as u16)));
        }
        match self
            .seats()
            .find(|seat| self.player(*seat).hp > self.player(*seat).max_hp)
        {
            Some(seat) => Err(format!("{seat:?} has more hp than max hp")),
            None => Ok(()),
        }
    }
}
