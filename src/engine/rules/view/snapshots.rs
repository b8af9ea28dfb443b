//! Whole parts of a view as plain data, which can be compared and put into words.

use super::notes::{CardMark, ShownMark, ShownNote, shown_marks};
use super::{PlayerStatus, View};
use crate::base::{Name, Seat};
use crate::engine::content::{CardType, Face};
use crate::engine::rules::ScriptId;
use crate::engine::state::{
    CardId, Charge, GeneralPosition, Holder, Outcome, Phase, SkillState, State,
};

/// How much of the discard pile a [`BoardView`] shows.
const DISCARDS_SHOWN: usize = 3;

/// All that a viewer sees at one moment.
#[derive(Clone, Debug, PartialEq)]
pub struct TableView {
    pub board: BoardView,
    /// Indexed by seat.
    pub players: Vec<PlayerView>,
    pub discard_pile: Vec<Face>,
}

/// What belongs to no player, as a viewer sees it.
#[derive(Clone, Debug, PartialEq)]
pub struct BoardView {
    pub mode: Name,
    pub round: u32,
    pub current: Option<Seat>,
    pub phase: Option<Phase>,
    pub order: Vec<Seat>,
    pub draw_pile_size: usize,
    pub discard_pile_size: usize,
    /// The top card is last.
    pub newest_discards: Vec<Face>,
    pub processing: KnownCards,
    /// The name and cards of each of the game's own piles.
    pub piles: Vec<(Name, KnownCards)>,
    pub general_piles: Vec<(Name, KnownGenerals)>,
    /// The marks on the game.
    pub marks: Vec<ShownMark>,
    /// The remembered values that the viewer may see, on the game and on events.
    pub notes: Vec<(Name, ShownNote)>,
    pub outcome: Option<Outcome>,
    /// Indexed by seat once the game is over, and empty until then.
    pub final_roles: Vec<Option<Name>>,
}

/// Some cards in order, with `None` for each that the viewer can't see.
pub type KnownCards = Vec<Option<Face>>;

/// Some generals in order, with `None` for each that is face-down to the viewer.
pub type KnownGenerals = Vec<Option<Name>>;

/// One player, as a viewer sees them.
#[derive(Clone, Debug, PartialEq)]
pub struct PlayerView {
    pub status: PlayerStatus,
    /// What the mode has given them, once the game is won.
    pub score: Option<i32>,
    pub is_concealed: bool,
    /// Absent while it is secret from the viewer.
    pub concealed_general: Option<Name>,
    /// The same for a deputy that is concealed with it.
    pub concealed_deputy: Option<Name>,
    /// See [`View::hidden_generals`].
    pub hidden: Vec<(GeneralPosition, Option<Name>)>,
    /// See [`View::hidden_skills`].
    pub hidden_skills: Vec<Name>,
    /// The generals whose skills are lost for good.
    pub struck: Vec<GeneralPosition>,
    /// Only the cards that the viewer knows.
    pub hand: Vec<Face>,
    /// Whether `hand` is in its real order. Otherwise it is sorted.
    pub is_hand_in_order: bool,
    pub equipment: Vec<Face>,
    /// How many cards fit in each of `CardType::SLOTS`.
    pub slots: [u8; CardType::SLOTS.len()],
    pub delayed: Vec<Face>,
    /// Each pile's name and cards.
    pub piles: Vec<(Name, KnownCards)>,
    pub general_piles: Vec<(Name, KnownGenerals)>,
    pub skills: Vec<Name>,
    /// Each switch and mission, with its state.
    pub skill_states: Vec<(Name, SkillState)>,
    pub charge: Charge,
    /// Each skill whose rule text has changed, with the term that is its text now.
    pub texts: Vec<(Name, Name)>,
    /// The skills and cards whose effects are armed on the player.
    pub effects: Vec<ScriptId>,
    pub marks: Vec<ShownMark>,
    /// The marks on those of the player's cards that the viewer knows.
    pub card_marks: Vec<CardMark>,
    /// The remembered values that the viewer may see, on the player and on cards of theirs.
    pub notes: Vec<(Name, ShownNote)>,
}

impl PlayerView {
    /// The general at a position, if the viewer knows it, whether or not everybody does.
    pub fn known_general(&self, position: GeneralPosition) -> Option<Name> {
        if let Some((_, general)) = self.hidden.iter().find(|(at, _)| *at == position) {
            return *general;
        }
        match position {
            GeneralPosition::Main => self.status.general.or(self.concealed_general),
            GeneralPosition::Deputy => self.status.deputy.or(self.concealed_deputy),
        }
    }
}

impl View<'_> {
    pub fn table(&self) -> TableView {
        TableView {
            board: self.board(),
            players: self.seats().map(|seat| self.player(seat)).collect(),
            discard_pile: self.seen_faces(&self.game.state().discard_pile),
        }
    }

    pub fn board(&self) -> BoardView {
        let state = self.game.state();
        let discards = &state.discard_pile;
        let first_shown = discards.len().saturating_sub(DISCARDS_SHOWN);
        let final_roles = match state.outcome {
            Some(_) => self.seats().map(|seat| self.status(seat).role).collect(),
            None => Vec::new(),
        };
        BoardView {
            mode: state.mode,
            round: state.round,
            current: state.current(),
            phase: state.phase(),
            order: state.order.to_vec(),
            draw_pile_size: state.draw_pile.len(),
            discard_pile_size: discards.len(),
            newest_discards: self.seen_faces(&discards[first_shown..]),
            processing: self.known_cards(&state.processing),
            piles: self.known_piles(&state.piles),
            general_piles: self.general_piles(None),
            marks: shown_marks(&state, Holder::Game),
            notes: self.board_notes(&state),
            outcome: state.outcome,
            final_roles,
        }
    }

    pub fn player(&self, seat: Seat) -> PlayerView {
        let state = &*self.game.state();
        let player = state.player(seat);
        let is_hand_in_order = self.visibility.sees_hand_order(seat);
        let mut hand = self.seen_faces(&player.hand);
        if !is_hand_in_order {
            hand.sort_unstable();
        }
        let skills = self.skills(seat);
        PlayerView {
            status: self.status(seat),
            score: state
                .outcome
                .and_then(|outcome| Some(outcome.scores?[seat.index()])),
            is_concealed: player.concealed.is_some(),
            concealed_general: self.concealed_general(state, seat, GeneralPosition::Main),
            concealed_deputy: self.concealed_general(state, seat, GeneralPosition::Deputy),
            hidden: self.hidden_generals(seat),
            hidden_skills: self.hidden_skills(seat),
            struck: player.struck.clone(),
            hand,
            is_hand_in_order,
            equipment: self.seen_faces(&player.equipment),
            slots: player.slots,
            delayed: self.seen_faces(&player.delayed),
            piles: self.known_piles(&player.piles),
            general_piles: self.general_piles(Some(seat)),
            texts: self.changed_texts(seat, &skills),
            skill_states: self.skill_states(seat, &skills),
            charge: self.game.charge(seat),
            skills,
            effects: self.armed_effects(state, seat),
            marks: shown_marks(state, Holder::Player(seat)),
            card_marks: self.card_marks(state, seat),
            notes: self.player_notes(state, seat),
        }
    }

    /// The piles of generals of a player, or with `None` of the game, without the empty ones.
    pub fn general_piles(&self, holder: Option<Seat>) -> Vec<(Name, KnownGenerals)> {
        let state = &*self.game.state();
        let mut piles = Vec::new();
        for pile in &state.general_piles {
            if pile.key.holder == holder && !pile.generals.is_empty() {
                let known = pile.generals.iter().map(|piled| {
                    let is_seen = self.visibility.sees_piled_general(state, piled);
                    is_seen.then_some(piled.general)
                });
                piles.push((pile.key.name, known.collect()));
            }
        }
        piles
    }

    fn known_piles(&self, piles: &[(Name, Vec<CardId>)]) -> Vec<(Name, KnownCards)> {
        let piles = piles.iter();
        piles
            .map(|(name, cards)| (*name, self.known_cards(cards)))
            .collect()
    }

    fn known_cards(&self, cards: &[CardId]) -> KnownCards {
        cards.iter().map(|id| self.face(*id)).collect()
    }

    fn seen_faces(&self, cards: &[CardId]) -> Vec<Face> {
        cards.iter().filter_map(|id| self.face(*id)).collect()
    }

    fn concealed_general(
        &self,
        state: &State,
        seat: Seat,
        position: GeneralPosition,
    ) -> Option<Name> {
        let player = state.player(seat);
        if player.concealed.is_none() || !self.visibility.sees_concealed_general(state, seat) {
            return None;
        }
        player.true_general_at(position)
    }

    fn skill_states(&self, seat: Seat, skills: &[Name]) -> Vec<(Name, SkillState)> {
        let mut states = Vec::new();
        for &skill in skills {
            if let Some(state) = self.game.skill_state(seat, skill) {
                states.push((skill, state));
            }
        }
        states
    }

    fn changed_texts(&self, seat: Seat, skills: &[Name]) -> Vec<(Name, Name)> {
        let mut texts = Vec::new();
        for &skill in skills {
            if let Some(term) = self.game.skill_text(seat, skill) {
                texts.push((skill, term));
            }
        }
        texts
    }

    fn armed_effects(&self, state: &State, seat: Seat) -> Vec<ScriptId> {
        let book = self.book();
        let mut parents = Vec::new();
        for grant in &state.player(seat).skills {
            if let Some(script) = book.armable.get(grant.skill) {
                let parent = book.script(*script).parent;
                if !parents.contains(&parent) {
                    parents.push(parent);
                }
            }
        }
        parents
    }
}
