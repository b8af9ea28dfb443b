//! What must hold of every state, whatever the scripts do.

use itertools::Itertools;

use super::{CardId, EventId, EventKind, Life, Place, Player, Stage, State};

impl State {
    /// Describes the first broken invariant. `at_rest` adds those that hold only at a rest point.
    pub fn check_invariants(&self, at_rest: bool) -> Result<(), String> {
        self.check_each_card_is_in_one_place()?;
        self.check_players()?;
        if at_rest {
            self.check_no_card_is_left_behind()?;
            self.check_turn()?;
            self.check_general_piles()?;
        }
        Ok(())
    }

    fn check_general_piles(&self) -> Result<(), String> {
        let is_opening = matches!(self.stage, Stage::Setup { .. });
        for (index, pile) in self.general_piles.iter().enumerate() {
            let key = pile.key;
            let mut earlier = self.general_piles[..index].iter();
            if earlier.any(|other| other.key == key) {
                return Err(format!("there are two piles {key:?}"));
            }
            if !pile.is_kept && !is_opening {
                return Err(format!("{key:?} has outlasted the opening"));
            }
        }
        Ok(())
    }

    /// Every place that lists its cards.
    fn places(&self) -> Vec<Place> {
        let mut places = vec![Place::DrawPile, Place::DiscardPile, Place::Processing];
        places.extend(self.piles.iter().map(|(name, _)| Place::GamePile(*name)));
        for seat in self.seats() {
            places.extend([
                Place::Hand(seat),
                Place::Equipment(seat),
                Place::Delayed(seat),
            ]);
            for (name, _) in &self.player(seat).piles {
                places.push(Place::Pile(seat, *name));
            }
        }
        places
    }

    fn check_each_card_is_in_one_place(&self) -> Result<(), String> {
        let mut is_listed = vec![false; self.cards.len()];
        for place in self.places() {
            for &id in self.cards_at(place) {
                if self
                    .cards
                    .get(id.index())
                    .is_none_or(|card| card.place != place)
                {
                    return Err(format!("{id:?} is listed in {place:?} but is not there"));
                }
                if is_listed[id.index()] {
                    return Err(format!("{id:?} is listed twice in {place:?}"));
                }
                is_listed[id.index()] = true;
            }
        }
        for (index, card) in self.cards.iter().enumerate() {
            if !is_listed[index] && card.place != Place::Void {
                return Err(format!("{:?} is in no zone", CardId(index as u16)));
            }
        }
        Ok(())
    }

    fn check_no_card_is_left_behind(&self) -> Result<(), String> {
        for place in self.places() {
            let holder_is_dead = place
                .holder()
                .is_some_and(|seat| self.player(seat).life == Life::Dead);
            if (place == Place::Processing || holder_is_dead)
                && let Some(id) = self.cards_at(place).first()
            {
                return Err(format!("{id:?} was left behind in {place:?}"));
            }
        }
        Ok(())
    }

    fn check_players(&self) -> Result<(), String> {
        for seat in self.seats() {
            let player = self.player(seat);
            if player.max_hp < 0 {
                return Err("a max hp is negative".into());
            }
            if player.hp > player.max_hp {
                return Err(format!("{seat:?} has more hp than max hp"));
            }
            if player.shield < 0 {
                return Err(format!("{seat:?} has a negative shield"));
            }
            if player.concealed.is_some() && player.general.is_some() {
                return Err(format!("{seat:?} is concealed and shows a general"));
            }
            if has_two_generals_at_a_position(player) {
                return Err(format!("{seat:?} has two generals at one position"));
            }
            if !player.piles.iter().map(|(name, _)| name).all_unique() {
                return Err(format!("{seat:?} has two piles of one name"));
            }
            if player.skills.iter().any(|grant| grant.number > self.grants) {
                return Err(format!("{seat:?} has a skill that was never granted"));
            }
        }
        Ok(())
    }

    fn check_turn(&self) -> Result<(), String> {
        if self.lap_position >= self.order.len() {
            return Err("the place in the round is wrong".into());
        }
        let is_of_kind =
            |id: Option<EventId>, kind| id.is_some_and(|id| self.history.get(id).kind == kind);
        if self.is_turn_in_flight() && !is_of_kind(self.turn.event, EventKind::Turn) {
            return Err("the turn has not begun".into());
        }
        if self.stage == Stage::Playing && !is_of_kind(self.turn.phase_event, EventKind::Phase) {
            return Err("the play phase has not begun".into());
        }
        Ok(())
    }
}

fn has_two_generals_at_a_position(player: &Player) -> bool {
    let mut positions = player.hidden.iter().map(|general| general.position);
    let is_taken =
        |position| player.concealed.is_some() || player.shown_general(position).is_some();
    positions.clone().any(is_taken) || !positions.all_unique()
}
