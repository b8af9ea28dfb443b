//! The whole state of a game, and the changes to it that involve no rules.

use super::{
    CardId, CardState, GeneralPile, History, Lasts, Note, Opening, Outcome, Phase, Place, Player,
    SeatList, SkillGrant, Stage, Turn, Value,
};
use crate::base::{Digest, Name, Random, Seat, Seats};
use crate::engine::content::{Face, OptionValues};

/// Everything that a game needs to go on from a rest point, secrets included.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub mode: Name,
    /// The table options that are on.
    pub options: OptionValues,
    /// The generals that may be dealt in this game.
    pub general_pool: std::sync::Arc<[Name]>,
    pub banned_skills: Vec<Name>,
    pub random: Random,
    /// Indexed by [`Seat`].
    pub players: Vec<Player>,
    /// Seats in turn order, from the place that opens a round.
    pub order: SeatList,
    /// Indexed by [`CardId`].
    pub cards: Vec<CardState>,
    /// The top card is last.
    pub draw_pile: Vec<CardId>,
    pub discard_pile: Vec<CardId>,
    pub processing: Vec<CardId>,
    /// The named piles that are nobody's. None is empty.
    pub piles: Vec<(Name, Vec<CardId>)>,
    /// Those of the game and of the players.
    pub general_piles: Vec<GeneralPile>,
    pub stage: Stage,
    /// The turn in progress, or between turns the last one.
    pub turn: Turn,
    /// The index in `order` of the last normal turn.
    pub lap_position: usize,
    /// The next one is last.
    pub extra_turns: Vec<Seat>,
    pub round: u32,
    /// How many turns have begun.
    pub turns: u32,
    pub notes: Vec<Note>,
    pub history: History,
    /// Scripts that failed and are off for the rest of the game.
    pub broken_scripts: Vec<Name>,
    /// How many [`SkillGrant`]s there have been, which gives the next its number.
    pub grants: u32,
    /// Counts the points at which a question could be asked, so that a replay finds the open one.
    pub questions: u32,
    /// A hash of the game so far, by which two runs are compared.
    pub digest: Digest,
    pub outcome: Option<Outcome>,
}

impl State {
    /// A table of players with no generals and no cards.
    pub fn new(mode: Name, players: usize, random: Random) -> State {
        State {
            mode,
            options: Vec::new(),
            general_pool: Default::default(),
            banned_skills: Vec::new(),
            random,
            players: vec![Player::default(); players],
            order: Seat::first(players).collect(),
            cards: Vec::new(),
            draw_pile: Vec::new(),
            discard_pile: Vec::new(),
            processing: Vec::new(),
            piles: Vec::new(),
            general_piles: Vec::new(),
            stage: Stage::Setup {
                opening: Opening::Skipped,
            },
            turn: Turn::default(),
            lap_position: 0,
            extra_turns: Vec::new(),
            round: 0,
            turns: 0,
            notes: Vec::new(),
            history: History::default(),
            broken_scripts: Vec::new(),
            grants: 0,
            questions: 0,
            digest: Digest::default(),
            outcome: None,
        }
    }

    pub fn player(&self, seat: Seat) -> &Player {
        &self.players[seat.index()]
    }

    pub fn player_mut(&mut self, seat: Seat) -> &mut Player {
        &mut self.players[seat.index()]
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::first(self.players.len())
    }

    pub fn card(&self, id: CardId) -> &CardState {
        &self.cards[id.index()]
    }

    pub fn card_mut(&mut self, id: CardId) -> &mut CardState {
        &mut self.cards[id.index()]
    }

    /// Whose turn it is; nobody's between turns, or once that player has died.
    pub fn current(&self) -> Option<Seat> {
        self.turn.running.then_some(self.turn.player)
    }

    /// The phase that is being played. It ends with its turn.
    pub fn phase(&self) -> Option<Phase> {
        if self.turn.running {
            self.turn.phase
        } else {
            None
        }
    }

    /// Whether a turn has begun and has yet to reach `after_turn`, even if its player has died.
    pub fn is_turn_in_flight(&self) -> bool {
        matches!(self.stage, Stage::BetweenPhases | Stage::Playing)
    }

    /// Whether the player has died in their turn, and the events of that turn are still completing.
    pub fn is_turn_cut_short(&self) -> bool {
        !self.turn.running && self.is_turn_in_flight()
    }

    /// Whether something that was made to last this long would have ended already.
    pub fn has_lapsed(&self, lasts: Lasts) -> bool {
        matches!(lasts, Lasts::Phase | Lasts::Turn) && self.is_turn_cut_short()
    }

    /// Every seat, dead or alive, in turn order from `first`.
    pub fn seats_from(&self, first: Seat) -> impl Iterator<Item = Seat> {
        let (before, after) = self.order.split_at(self.position(first));
        after.iter().chain(before).copied()
    }

    pub fn position(&self, seat: Seat) -> usize {
        self.order
            .iter()
            .position(|other| *other == seat)
            .unwrap_or(0)
    }

    /// Living players, from the one whose turn it is.
    pub fn action_order(&self) -> SeatList {
        let mut order = SeatList::from_slice(&self.order);
        order.rotate_left(self.position(self.turn.player));
        if !self.players.iter().all(Player::is_alive) {
            order.retain(|seat| self.player(*seat).is_alive());
        }
        order
    }

    /// The fewest steps round the table between two players, before modifiers.
    pub fn steps_between(&self, from: Seat, to: Seat) -> i32 {
        let mut ring_size: i32 = 0;
        let mut from_place = 0;
        let mut to_place = 0;
        for &seat in &self.order {
            if seat == from {
                from_place = ring_size;
            }
            if seat == to {
                to_place = ring_size;
            }
            // The two players count even if they are dead.
            if self.player(seat).is_alive() || seat == from || seat == to {
                ring_size += 1;
            }
        }
        let one_way = (from_place - to_place).abs();
        one_way.min(ring_size - one_way)
    }

    pub fn cards_at(&self, place: Place) -> &[CardId] {
        match place {
            Place::DrawPile => &self.draw_pile,
            Place::DiscardPile => &self.discard_pile,
            Place::Processing => &self.processing,
            Place::Void => &[],
            Place::Hand(seat) => &self.player(seat).hand,
            Place::Equipment(seat) => &self.player(seat).equipment,
            Place::Delayed(seat) => &self.player(seat).delayed,
            Place::Pile(seat, name) => pile(&self.player(seat).piles, name),
            Place::GamePile(name) => pile(&self.piles, name),
        }
    }

    /// Makes a card out of nothing. In the draw pile it goes on top.
    pub fn create_card(&mut self, face: Face, place: Place) -> CardId {
        let id = CardId(self.cards.len() as u16);
        let seen_by = match place {
            Place::DrawPile => Seats::NONE,
            Place::Hand(owner) => owner.into(),
            _ => Seats::ALL,
        };
        self.cards.push(CardState {
            face,
            place: Place::Void,
            seen_by,
            acts_as: None,
            kept_by: None,
        });
        self.relocate(id, place);
        id
    }

    /// Changes where a card is, with no rules involved.
    pub fn relocate(&mut self, id: CardId, to: Place) {
        let from = std::mem::replace(&mut self.card_mut(id).place, to);
        if let Some(cards) = self.list_mut(from)
            && let Some(position) = cards.iter().rposition(|card| *card == id)
        {
            cards.remove(position);
        }
        match from {
            Place::Hand(_) if self.is_face_up(id) => self.turn_face_down(id),
            Place::Pile(seat, _) => drop_empty(&mut self.player_mut(seat).piles),
            Place::GamePile(_) => drop_empty(&mut self.piles),
            _ => {}
        }
        if let Some(cards) = self.list_mut(to) {
            cards.push(id);
        }
    }

    fn list_mut(&mut self, place: Place) -> Option<&mut Vec<CardId>> {
        Some(match place {
            Place::DrawPile => &mut self.draw_pile,
            Place::DiscardPile => &mut self.discard_pile,
            Place::Processing => &mut self.processing,
            Place::Void => return None,
            Place::Hand(seat) => &mut self.player_mut(seat).hand,
            Place::Equipment(seat) => &mut self.player_mut(seat).equipment,
            Place::Delayed(seat) => &mut self.player_mut(seat).delayed,
            Place::Pile(seat, name) => pile_mut(&mut self.player_mut(seat).piles, name),
            Place::GamePile(name) => pile_mut(&mut self.piles, name),
        })
    }

    /// Gives a player a skill, with no rules involved, and returns the grant for further settings.
    pub fn grant(&mut self, seat: Seat, skill: Name) -> &mut SkillGrant {
        self.grants += 1;
        let grant = SkillGrant {
            skill,
            number: self.grants,
            lasts: Lasts::Game,
            giver: None,
            position: None,
            data: Value::Nil,
            used_up: false,
        };
        self.player_mut(seat).skills.push_mut(grant)
    }
}

fn pile(piles: &[(Name, Vec<CardId>)], name: Name) -> &[CardId] {
    let found = piles.iter().find(|(pile, _)| *pile == name);
    found.map_or(&[], |(_, cards)| cards)
}

/// Adds the pile if there is none of that name.
fn pile_mut(piles: &mut Vec<(Name, Vec<CardId>)>, name: Name) -> &mut Vec<CardId> {
    let (_, cards) = match piles.iter().position(|(pile, _)| *pile == name) {
        Some(position) => &mut piles[position],
        None => piles.push_mut((name, Vec::new())),
    };
    cards
}

fn drop_empty(piles: &mut Vec<(Name, Vec<CardId>)>) {
    piles.retain(|(_, cards)| !cards.is_empty());
}
