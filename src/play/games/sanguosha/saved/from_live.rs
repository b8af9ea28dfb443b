//! From the live state to the stored one.
//!
//! Each struct is taken apart field by field, so that a new field doesn't compile until it is
//! saved.

use super::v1;
use crate::base::{Name, Random};
use crate::engine::content::{Face, OptionValue};
use crate::engine::state::{
    CardId, CardState, ConcealedGeneral, EventId, FixedValues, GeneralPile, HiddenGeneral, History,
    Holder, Lasts, Life, Note, NoteKey, Opening, Outcome, Place, PlannedPhase, Player, SkillGrant,
    Stage, State, Turn, UseCount,
};

pub fn card_ids(cards: &[CardId]) -> Vec<v1::CardId> {
    cards.iter().map(|id| id.0).collect()
}

fn save_piles(piles: &[(Name, Vec<CardId>)]) -> Vec<(Name, Vec<v1::CardId>)> {
    let piles = piles.iter();
    piles
        .map(|(name, cards)| (*name, card_ids(cards)))
        .collect()
}

pub fn save_all<'a, Live, Saved: From<&'a Live>>(items: &'a [Live]) -> Vec<Saved> {
    items.iter().map(Saved::from).collect()
}

fn save_option(&(id, value): &(Name, OptionValue)) -> (Name, v1::OptionValue) {
    let saved = match value {
        OptionValue::Flag(is_on) => v1::OptionValue::Flag(is_on),
        OptionValue::Number(number) => v1::OptionValue::Number(number),
        OptionValue::Choice(choice) => v1::OptionValue::Choice(choice),
    };
    (id, saved)
}

impl From<&State> for v1::State {
    fn from(state: &State) -> Self {
        let State {
            mode,
            options,
            general_pool,
            banned_skills,
            random,
            players,
            order,
            cards,
            draw_pile,
            discard_pile,
            processing,
            piles,
            general_piles,
            stage,
            turn,
            lap_position,
            extra_turns,
            round,
            turns,
            notes,
            history,
            broken_scripts,
            grants,
            questions,
            digest,
            outcome,
        } = state;
        Self {
            mode: *mode,
            options: options.iter().map(save_option).collect(),
            general_pool: general_pool.to_vec(),
            banned_skills: banned_skills.clone(),
            random: random.into(),
            players: save_all(players),
            order: order.to_vec(),
            cards: save_all(cards),
            draw_pile: card_ids(draw_pile),
            discard_pile: card_ids(discard_pile),
            processing: card_ids(processing),
            piles: save_piles(piles),
            general_piles: save_all(general_piles),
            stage: stage.into(),
            turn: turn.into(),
            lap_position: *lap_position,
            extra_turns: extra_turns.clone(),
            round: *round,
            turns: *turns,
            notes: save_all(notes),
            history: history.into(),
            broken: broken_scripts.clone(),
            grants: *grants,
            questions: *questions,
            digest: digest.0,
            outcome: outcome.as_ref().map(Into::into),
        }
    }
}

impl From<&GeneralPile> for v1::GeneralPile {
    fn from(pile: &GeneralPile) -> Self {
        let GeneralPile {
            key,
            is_kept,
            generals,
        } = pile;
        let generals = generals.iter().map(|piled| (piled.general, piled.seen_by));
        Self {
            holder: key.holder,
            name: key.name,
            kept: *is_kept,
            generals: generals.collect(),
        }
    }
}

impl From<&Random> for v1::Random {
    fn from(random: &Random) -> Self {
        let position = random.position();
        Self {
            seed: position.key,
            stream: position.stream,
            word_pos: position.word,
        }
    }
}

impl From<&History> for v1::History {
    fn from(history: &History) -> Self {
        let open = history.since(history.first_open());
        Self {
            sealed: Vec::new(),
            first_open: history.first_open().0,
            open: open.map(|(_, event)| event.into()).collect(),
            starts: history.starts().map(|id| id.0),
        }
    }
}

impl From<&Face> for v1::Face {
    fn from(face: &Face) -> Self {
        let Face { kind, suit, rank } = face;
        Self {
            kind: *kind,
            suit: *suit,
            rank: *rank,
        }
    }
}

impl From<&CardState> for v1::CardState {
    fn from(card: &CardState) -> Self {
        let CardState {
            face,
            place,
            seen_by,
            acts_as,
            kept_by,
        } = card;
        Self {
            face: face.into(),
            place: place.into(),
            seen_by: *seen_by,
            acts_as: *acts_as,
            kept_by: kept_by.map(|id| id.0),
        }
    }
}

impl From<&Player> for v1::Player {
    fn from(player: &Player) -> Self {
        let Player {
            general,
            kingdom,
            gender,
            role,
            role_known,
            life,
            hp,
            max_hp,
            shield,
            chained,
            face_down,
            hand,
            equipment,
            slots,
            delayed,
            piles,
            skills,
            use_counts,
            concealed,
            deputy,
            hidden,
            struck,
            fixed,
            skill_states,
            charge,
            extra_max_charge,
        } = player;
        let [other_slots @ .., treasure_slots] = *slots;
        Self {
            general: *general,
            kingdom: *kingdom,
            gender: *gender,
            role: *role,
            role_known: *role_known,
            life: life.into(),
            hp: *hp,
            max_hp: *max_hp,
            shield: *shield,
            chained: *chained,
            face_down: *face_down,
            hand: card_ids(hand),
            equipment: card_ids(equipment),
            slots: other_slots,
            treasure_slots: (treasure_slots != v1::USUAL_TREASURE_SLOTS).then_some(treasure_slots),
            delayed: card_ids(delayed),
            piles: save_piles(piles),
            skills: save_all(skills),
            tallies: save_all(use_counts),
            concealed: concealed.as_ref().map(Into::into),
            deputy: *deputy,
            hidden: save_all(hidden),
            struck: struck.clone(),
            fixed: (*fixed != FixedValues::default()).then(|| fixed.into()),
            skill_states: skill_states.clone(),
            charge: *charge,
            extra_max_charge: *extra_max_charge,
        }
    }
}

impl From<&HiddenGeneral> for v1::HiddenGeneral {
    fn from(hidden: &HiddenGeneral) -> Self {
        let HiddenGeneral {
            position,
            general,
            skills,
            seen_by,
        } = hidden;
        Self {
            position: *position,
            general: *general,
            skills: skills.clone(),
            seen_by: *seen_by,
        }
    }
}

impl From<&FixedValues> for v1::FixedValues {
    fn from(fixed: &FixedValues) -> Self {
        let FixedValues {
            hp,
            max_hp,
            kingdom,
        } = *fixed;
        Self {
            hp,
            max_hp,
            kingdom,
        }
    }
}

impl From<&ConcealedGeneral> for v1::ConcealedGeneral {
    fn from(concealed: &ConcealedGeneral) -> Self {
        let ConcealedGeneral {
            general,
            deputy,
            skills,
            hp_bonus,
        } = concealed;
        Self {
            general: *general,
            deputy: *deputy,
            skills: skills.clone(),
            hp_bonus: *hp_bonus,
        }
    }
}

impl From<&SkillGrant> for v1::SkillGrant {
    fn from(grant: &SkillGrant) -> Self {
        let SkillGrant {
            skill,
            number,
            lasts,
            giver,
            position,
            data,
            used_up,
        } = grant;
        Self {
            skill: *skill,
            grant: *number,
            lasts: lasts.into(),
            giver: *giver,
            position: *position,
            data: data.into(),
            used_up: *used_up,
        }
    }
}

impl From<&UseCount> for v1::UseCount {
    fn from(uses: &UseCount) -> Self {
        let UseCount {
            name,
            effect,
            target,
            counts,
        } = uses;
        Self {
            name: *name,
            effect: *effect,
            target: *target,
            counts: counts.map(|counted| (counted.window_start.0, counted.count)),
        }
    }
}

impl From<&Turn> for v1::Turn {
    fn from(turn: &Turn) -> Self {
        let Turn {
            player,
            running,
            event,
            plan,
            paused_start,
            phases_entered,
            phase,
            phase_event,
            phase_over,
            actions,
            failed_conversions,
        } = turn;
        Self {
            player: *player,
            running: *running,
            event: event.map(|id| id.0),
            plan: save_all(plan),
            paused_start: paused_start.map(|paused| (paused.priority, paused.position)),
            phases_entered: *phases_entered,
            phase: *phase,
            phase_event: phase_event.map(|id| id.0),
            phase_over: *phase_over,
            actions: *actions,
            failed: failed_conversions.clone(),
        }
    }
}

impl From<&PlannedPhase> for v1::PlannedPhase {
    fn from(planned: &PlannedPhase) -> Self {
        let PlannedPhase {
            phase,
            extra,
            skipped,
            unskippable,
            at_once,
        } = planned;
        Self {
            phase: *phase,
            extra: *extra,
            skipped: *skipped,
            unskippable: *unskippable,
            at_once: *at_once,
        }
    }
}

impl From<&Outcome> for v1::Outcome {
    fn from(outcome: &Outcome) -> Self {
        let Outcome {
            ending,
            winners,
            scores,
        } = outcome;
        Self {
            ending: *ending,
            winners: *winners,
            scores: *scores,
        }
    }
}

impl From<&Note> for v1::Note {
    fn from(note: &Note) -> Self {
        let Note {
            key,
            value,
            lasts,
            seen_by,
        } = note;
        Self {
            key: key.into(),
            value: value.into(),
            lasts: lasts.into(),
            seen_by: *seen_by,
        }
    }
}

impl From<&NoteKey> for v1::NoteKey {
    fn from(key: &NoteKey) -> Self {
        let NoteKey {
            holder,
            name,
            about,
            is_mark,
        } = key;
        Self {
            holder: holder.into(),
            name: *name,
            about: *about,
            is_mark: *is_mark,
        }
    }
}

impl From<&Life> for v1::Life {
    fn from(life: &Life) -> Self {
        match *life {
            Life::Alive => Self::Alive,
            Life::Benched => Self::Benched,
            Life::Dead => Self::Dead,
        }
    }
}

impl From<&Place> for v1::Place {
    fn from(place: &Place) -> Self {
        match *place {
            Place::DrawPile => Self::DrawPile,
            Place::DiscardPile => Self::DiscardPile,
            Place::Processing => Self::Processing,
            Place::Void => Self::Void,
            Place::Hand(seat) => Self::Hand(seat),
            Place::Equipment(seat) => Self::Equipment(seat),
            Place::Delayed(seat) => Self::Delayed(seat),
            Place::Pile(seat, name) => Self::Pile(seat, name),
            Place::GamePile(name) => Self::GamePile(name),
        }
    }
}

impl From<&Stage> for v1::Stage {
    fn from(stage: &Stage) -> Self {
        match *stage {
            Stage::Setup { opening } => Self::Setup {
                choose_generals: opening == Opening::Chosen,
                random_picks: opening == Opening::Random,
            },
            Stage::Prepared(phase) => Self::Prepared(phase),
            Stage::BetweenTurns => Self::BetweenTurns,
            Stage::BetweenPhases => Self::BetweenPhases,
            Stage::Playing => Self::Playing,
        }
    }
}

impl From<&Holder> for v1::Holder {
    fn from(holder: &Holder) -> Self {
        match *holder {
            Holder::Game => Self::Game,
            Holder::Player(seat) => Self::Player(seat),
            Holder::Card(CardId(id)) => Self::Card(id),
            Holder::Event(EventId(id)) => Self::Event(id),
        }
    }
}

impl From<&Lasts> for v1::Lasts {
    fn from(lasts: &Lasts) -> Self {
        match *lasts {
            Lasts::Event(EventId(id)) => Self::Event(id),
            Lasts::Phase => Self::Phase,
            Lasts::Turn => Self::Turn,
            Lasts::Round => Self::Round,
            Lasts::NextTurn(seat) => Self::NextTurn(seat),
            Lasts::Role(seat) => Self::Role(seat),
            Lasts::Skill(seat, name) => Self::Skill(seat, name),
            Lasts::Game => Self::Game,
        }
    }
}
