//! Who may know what of a game's state. `log_visibility.rs` says the same for the log.
//!
//! The `sees_` methods are the rules, and a view shows nothing secret without asking them.
//! [`Visibility::secrets`] goes through the whole state with the same rules, to list what a redeal
//! has to replace. It takes every type apart with no `..`, so a new field doesn't compile until it
//! is listed here. A bare `field: _` says that the field is no secret. Where a comment stands above
//! it, that says which rule covers it.

use crate::base::{Seat, Seats};
use crate::engine::state::{
    AimDetail, AimModifiers, Card, CardId, CardState, ConcealedGeneral, DamageDetail, Detail,
    Event, EventId, GeneralPile, GeneralPosition, HiddenGeneral, Life, Moved, Note, NoteKey,
    Outcome, PiledGeneral, Place, PlannedPhase, Player, SkillGrant, State, Turn, UseCount,
    UseDetail, Value, WindowCount,
};
use crate::protocol::Viewpoint;

/// The rules of secrecy, for one viewer.
#[derive(Clone, Copy)]
pub struct Visibility {
    pub viewpoint: Viewpoint,
    /// The players whose whole hands the viewer sees: their own unless a skill hides it, and any
    /// that a skill opens.
    pub open_hands: Seats,
}

impl Visibility {
    /// Whether the viewer knows the card's face.
    #[inline]
    pub fn sees_card(self, card: &CardState) -> bool {
        let CardState {
            face: _,
            place,
            seen_by,
            // Only a card in the judgement zone has this, and everybody sees that zone.
            acts_as: _,
            kept_by: _,
        } = *card;
        match place {
            Place::Hand(seat) if self.open_hands.contains(seat) => true,
            // Of a hand that is hidden from them, its owner knows only what everybody does.
            Place::Hand(seat) if self.viewpoint == Viewpoint::Seat(seat) => seen_by == Seats::ALL,
            _ => self.viewpoint.is_among(seen_by),
        }
    }

    /// The order of a hand shows when each card came, so only its owner sees that.
    pub fn sees_hand_order(self, owner: Seat) -> bool {
        self.viewpoint.is_among(owner.into()) && self.open_hands.contains(owner)
    }

    #[inline]
    pub fn sees_role(self, state: &State, seat: Seat) -> bool {
        state.player(seat).role_known
            || self.viewpoint.is_among(seat.into())
            || state.outcome.is_some()
    }

    /// Like a role, a concealed general is shown once its player is dead or the game is over.
    pub fn sees_concealed_general(self, state: &State, seat: Seat) -> bool {
        self.viewpoint.is_among(seat.into())
            || state.player(seat).life == Life::Dead
            || state.outcome.is_some()
    }

    /// Line-ups are shown once the game is over.
    pub fn sees_piled_general(self, state: &State, piled: &PiledGeneral) -> bool {
        let PiledGeneral {
            general: _,
            seen_by,
        } = *piled;
        self.viewpoint.is_among(seen_by) || state.outcome.is_some()
    }

    /// Death and the end of the game turn hidden generals up, so they need no rule here.
    pub fn sees_hidden_general(self, seat: Seat, hidden: &HiddenGeneral) -> bool {
        let HiddenGeneral {
            seen_by,
            // This rule decides who knows these two.
            general: _,
            skills: _,

            position: _,
        } = hidden;
        self.viewpoint.is_among(seen_by.with(seat))
    }

    /// A value that a script shows to nobody isn't shown with all cards open either.
    pub fn sees_note(self, note: &Note) -> bool {
        note.seen_by != Seats::NONE && self.viewpoint.is_among(note.seen_by)
    }
}

/// All that one viewer doesn't know of a state, apart from the generator and the digest, which
/// nobody knows.
#[derive(Default)]
pub struct Secrets {
    /// The cards with hidden faces, in the order of their places.
    pub cards: Vec<CardId>,
    /// The players with hidden roles.
    pub roles: Vec<Seat>,
    /// The players with concealed generals.
    pub generals: Vec<Seat>,
    /// The face-down generals of piles: the index of the pile, and the index in it.
    pub piled_generals: Vec<(usize, usize)>,
    pub hidden_generals: Vec<(Seat, GeneralPosition)>,
    pub values: Vec<SecretValue>,
    /// The events whose `name` is an option that was chosen in secret.
    pub choices: Vec<EventId>,
}

/// A script's value that the viewer doesn't see.
pub struct SecretValue {
    pub location: ValueLocation,
    /// Whether some other player is shown it. If not, it may be just the script's bookkeeping.
    pub is_shown_to_others: bool,
}

#[derive(Clone, Copy)]
pub enum ValueLocation {
    /// An index into the state's notes.
    Note(usize),
    /// The data of one of a player's grants, by its index.
    Grant(Seat, usize),
    /// The data of a script's own event.
    Event(EventId),
}

impl Visibility {
    pub fn secrets(self, state: &State) -> Secrets {
        let State {
            players,
            draw_pile,
            processing,
            discard_pile,
            piles,
            general_piles,
            notes,
            history,
            // Each card is looked at through the list of the place where it lies.
            cards: _,
            // No view shows these two, and a redeal always replaces them.
            random: _,
            digest: _,

            mode: _,
            options: _,
            general_pool: _,
            banned_skills: _,
            order: _,
            stage: _,
            turn: _,
            lap_position: _,
            extra_turns: _,
            round: _,
            turns: _,
            broken_scripts: _,
            grants: _,
            questions: _,
            outcome: _,
        } = state;

        let mut secrets = Secrets::default();
        self.add_cards(&mut secrets, state, draw_pile);
        self.add_cards(&mut secrets, state, processing);
        for (seat, player) in state.seats().zip(players) {
            self.add_player(&mut secrets, state, seat, player);
        }
        self.add_cards(&mut secrets, state, discard_pile);
        for (_, cards) in piles {
            self.add_cards(&mut secrets, state, cards);
        }
        for (index, pile) in general_piles.iter().enumerate() {
            self.add_general_pile(&mut secrets, state, index, pile);
        }
        for (index, note) in notes.iter().enumerate() {
            self.add_note(&mut secrets, index, note);
        }
        for (index, event) in history.iter().enumerate() {
            self.add_event(&mut secrets, EventId(index as u32), event);
        }
        secrets
    }

    fn add_cards(self, secrets: &mut Secrets, state: &State, cards: &[CardId]) {
        let hidden = cards.iter().filter(|id| !self.sees_card(state.card(**id)));
        secrets.cards.extend(hidden);
    }

    fn add_general_pile(
        self,
        secrets: &mut Secrets,
        state: &State,
        index: usize,
        pile: &GeneralPile,
    ) {
        let GeneralPile {
            generals,
            key: _,
            is_kept: _,
        } = pile;
        for (place, piled) in generals.iter().enumerate() {
            if !self.sees_piled_general(state, piled) {
                secrets.piled_generals.push((index, place));
            }
        }
    }

    fn add_player(self, secrets: &mut Secrets, state: &State, seat: Seat, player: &Player) {
        let Player {
            hand,
            piles,
            equipment,
            delayed,
            skills,
            concealed,
            hidden,
            // `sees_role` decides who knows this.
            role: _,

            role_known: _,
            general: _,
            deputy: _,
            struck: _,
            fixed: _,
            kingdom: _,
            gender: _,
            life: _,
            hp: _,
            max_hp: _,
            shield: _,
            chained: _,
            face_down: _,
            slots: _,
            use_counts: _,
            skill_states: _,
            charge: _,
            extra_max_charge: _,
        } = player;

        if !self.sees_role(state, seat) {
            secrets.roles.push(seat);
        }
        if let Some(ConcealedGeneral {
            // `sees_concealed_general` decides who knows these three.
            general: _,
            deputy: _,
            skills: _,

            hp_bonus: _,
        }) = concealed
            && !self.sees_concealed_general(state, seat)
        {
            secrets.generals.push(seat);
        }
        for general in hidden {
            if !self.sees_hidden_general(seat, general) {
                secrets.hidden_generals.push((seat, general.position));
            }
        }
        self.add_cards(secrets, state, hand);
        for (_, cards) in piles {
            self.add_cards(secrets, state, cards);
        }
        self.add_cards(secrets, state, equipment);
        self.add_cards(secrets, state, delayed);
        for (index, grant) in skills.iter().enumerate() {
            self.add_grant(secrets, seat, index, grant);
        }
    }

    /// No view shows a grant's data, but whoever armed the effect knows what they armed it with.
    fn add_grant(self, secrets: &mut Secrets, holder: Seat, index: usize, grant: &SkillGrant) {
        let SkillGrant {
            data,
            giver,
            skill: _,
            number: _,
            position: _,
            lasts: _,
            used_up: _,
        } = grant;
        let armed_by = giver.unwrap_or(holder);
        if *data != Value::Nil && !self.viewpoint.is_among(armed_by.into()) {
            secrets.values.push(SecretValue {
                location: ValueLocation::Grant(holder, index),
                is_shown_to_others: false,
            });
        }
    }

    fn add_note(self, secrets: &mut Secrets, index: usize, note: &Note) {
        let Note {
            // `sees_note` decides who knows this.
            value: _,
            seen_by,
            key: _,
            lasts: _,
        } = note;
        if !self.sees_note(note) {
            secrets.values.push(SecretValue {
                location: ValueLocation::Note(index),
                is_shown_to_others: *seen_by != Seats::NONE,
            });
        }
    }

    /// An event's secrets are known only to the player whom it happens to.
    fn add_event(self, secrets: &mut Secrets, id: EventId, event: &Event) {
        let Event {
            player,
            detail,
            // `is_secret` says who knows this.
            name: _,
            is_secret,
            // A played card is public. If it was made of face-down cards, it has no suit or rank.
            card: _,

            kind: _,
            parent: _,
            source: _,
            skill: _,
            amount: _,
            phase: _,
            turn_of: _,
            reached: _,
            stopped: _,
            finished: _,
            awaited: _,
        } = event;
        let has_data = has_script_data(detail);
        if !has_data && !is_secret {
            return;
        }
        let knowers = player.map_or(Seats::NONE, Seats::from);
        if self.viewpoint.is_among(knowers) {
            return;
        }
        if *is_secret {
            secrets.choices.push(id);
        }
        if has_data {
            secrets.values.push(SecretValue {
                location: ValueLocation::Event(id),
                is_shown_to_others: false,
            });
        }
    }
}

/// A script's data is the only secret that an event's detail can hold.
fn has_script_data(detail: &Detail) -> bool {
    match detail {
        Detail::Custom(data) => *data != Value::Nil,
        // A move names its cards by id, and `sees_card` decides who knows their faces.
        Detail::Move(_)
        | Detail::None
        | Detail::Extra
        | Detail::Averted
        | Detail::Substitution
        | Detail::Use(_)
        | Detail::Aim(_)
        | Detail::Damage(_)
        | Detail::Need {
            using: _,
            targets: _,
        }
        | Detail::Pindian {
            more_opponents: _,
            cards: _,
            winner: _,
        }
        | Detail::Skill { targets: _ } => false,
    }
}

// These types hold no secret. Each pattern is here only to stop compiling when its type gains a
// field.
const _: fn(&Turn) = |value| {
    let Turn {
        player: _,
        running: _,
        event: _,
        plan: _,
        paused_start: _,
        phases_entered: _,
        phase: _,
        phase_event: _,
        phase_over: _,
        actions: _,
        failed_conversions: _,
    } = value;
};
const _: fn(&PlannedPhase) = |value| {
    let PlannedPhase {
        phase: _,
        extra: _,
        skipped: _,
        unskippable: _,
        at_once: _,
    } = value;
};
const _: fn(&Outcome) = |value| {
    let Outcome {
        ending: _,
        winners: _,
        scores: _,
    } = value;
};
const _: fn(&UseCount) = |value| {
    let UseCount {
        name: _,
        effect: _,
        target: _,
        counts: _,
    } = value;
};
const _: fn(&WindowCount) = |value| {
    let WindowCount {
        window_start: _,
        count: _,
    } = value;
};
const _: fn(&NoteKey) = |value| {
    let NoteKey {
        holder: _,
        name: _,
        about: _,
        is_mark: _,
    } = value;
};
const _: fn(&Card) = |value| {
    let Card {
        kind: _,
        suit: _,
        color: _,
        rank: _,
        parts: _,
        via: _,
    } = value;
};
const _: fn(&Moved) = |value| {
    let Moved {
        card: _,
        from: _,
        to: _,
        reason: _,
        seen_by: _,
        equipping: _,
    } = value;
};
const _: fn(&UseDetail) = |value| {
    let UseDetail {
        aims: _,
        modifiers: _,
        counted: _,
        rescuing: _,
        answering: _,
        repeats: _,
        former_users: _,
        direction: _,
    } = value;
};
const _: fn(&AimDetail) = |value| {
    let AimDetail {
        modifiers: _,
        offset: _,
        victim: _,
        late: _,
    } = value;
};
const _: fn(&AimModifiers) = |value| {
    let AimModifiers {
        extra_damage: _,
        damage_source: _,
        extra_answers: _,
        cannot_be_offset: _,
        unanswerable: _,
        ineffective: _,
    } = value;
};
const _: fn(&DamageDetail) = |value| {
    let DamageDetail {
        element: _,
        chain: _,
        transferred: _,
        aim: _,
        distance: _,
        source_kingdom: _,
    } = value;
};
