//! From the stored state to the live one. The result has yet to be checked.

use super::v1;
use crate::base::{Digest, Name, Random, RandomPosition};
use crate::engine::content::{Face, OptionValue};
use crate::engine::state::{
    CardId, CardState, ConcealedGeneral, EventId, FixedValues, GeneralPile, GeneralPileKey,
    HiddenGeneral, History, Holder, Lasts, Life, Note, NoteKey, Opening, Outcome, PausedTiming,
    PiledGeneral, Place, PlannedPhase, Player, SkillGrant, Stage, State, Turn, UseCount,
    WindowCount,
};

pub fn card_ids<Ids: FromIterator<CardId>>(cards: Vec<v1::CardId>) -> Ids {
    cards.into_iter().map(CardId).collect()
}

fn load_option((id, saved): (Name, v1::OptionValue)) -> (Name, OptionValue) {
    let value = match saved {
        v1::OptionValue::Flag(is_on) => OptionValue::Flag(is_on),
        v1::OptionValue::Number(number) => OptionValue::Number(number),
        v1::OptionValue::Choice(choice) => OptionValue::Choice(choice),
    };
    (id, value)
}

fn load_piles(piles: Vec<(Name, Vec<v1::CardId>)>) -> Vec<(Name, Vec<CardId>)> {
    let piles = piles.into_iter();
    piles.map(|(name, cards)| (name, card_ids(cards))).collect()
}

pub fn load_all<Saved, Live: From<Saved>>(items: Vec<Saved>) -> Vec<Live> {
    items.into_iter().map(Live::from).collect()
}

/// `sealed` are the events that were stored apart from the state.
pub fn state(saved: v1::State, sealed: Vec<v1::Event>) -> Result<State, String> {
    let found = sealed.len();
    let expected = saved.history.first_open as usize;
    if found != expected {
        return Err(format!("the history has {found} events, not {expected}"));
    }
    let starts = saved.history.starts.map(EventId);
    let history = History::from_parts(load_all(sealed), load_all(saved.history.open), starts);
    Ok(State {
        mode: saved.mode,
        options: saved.options.into_iter().map(load_option).collect(),
        general_pool: saved.general_pool.into(),
        banned_skills: saved.banned_skills,
        random: Random::at(RandomPosition {
            key: saved.random.seed,
            stream: saved.random.stream,
            word: saved.random.word_pos,
        }),
        players: load_all(saved.players),
        order: saved.order.into(),
        cards: load_all(saved.cards),
        draw_pile: card_ids(saved.draw_pile),
        discard_pile: card_ids(saved.discard_pile),
        processing: card_ids(saved.processing),
        piles: load_piles(saved.piles),
        general_piles: load_all(saved.general_piles),
        stage: saved.stage.into(),
        turn: saved.turn.into(),
        lap_position: saved.lap_position,
        extra_turns: saved.extra_turns,
        round: saved.round,
        turns: saved.turns,
        notes: load_all(saved.notes),
        history,
        broken_scripts: saved.broken,
        grants: saved.grants,
        questions: saved.questions,
        digest: Digest(saved.digest),
        outcome: saved.outcome.map(Into::into),
    })
}

impl From<v1::GeneralPile> for GeneralPile {
    fn from(saved: v1::GeneralPile) -> Self {
        let generals = saved.generals.into_iter();
        let generals = generals.map(|(general, seen_by)| PiledGeneral { general, seen_by });
        Self {
            key: GeneralPileKey {
                holder: saved.holder,
                name: saved.name,
            },
            is_kept: saved.kept,
            generals: generals.collect(),
        }
    }
}

impl From<v1::Face> for Face {
    fn from(saved: v1::Face) -> Self {
        Self {
            kind: saved.kind,
            suit: saved.suit,
            rank: saved.rank,
        }
    }
}

impl From<v1::CardState> for CardState {
    fn from(saved: v1::CardState) -> Self {
        Self {
            face: saved.face.into(),
            place: saved.place.into(),
            seen_by: saved.seen_by,
            acts_as: saved.acts_as,
            kept_by: saved.kept_by.map(EventId),
        }
    }
}

impl From<v1::Player> for Player {
    fn from(saved: v1::Player) -> Self {
        let [weapons, armor, defensive_horses, offensive_horses] = saved.slots;
        let treasures = saved.treasure_slots.unwrap_or(v1::USUAL_TREASURE_SLOTS);
        Self {
            general: saved.general,
            kingdom: saved.kingdom,
            gender: saved.gender,
            role: saved.role,
            role_known: saved.role_known,
            life: saved.life.into(),
            hp: saved.hp,
            max_hp: saved.max_hp,
            shield: saved.shield,
            chained: saved.chained,
            face_down: saved.face_down,
            hand: card_ids(saved.hand),
            equipment: card_ids(saved.equipment),
            slots: [
                weapons,
                armor,
                defensive_horses,
                offensive_horses,
                treasures,
            ],
            delayed: card_ids(saved.delayed),
            piles: load_piles(saved.piles),
            skills: load_all(saved.skills),
            use_counts: load_all(saved.tallies),
            concealed: saved.concealed.map(Into::into),
            deputy: saved.deputy,
            hidden: load_all(saved.hidden),
            struck: saved.struck,
            fixed: saved.fixed.map(Into::into).unwrap_or_default(),
            skill_states: saved.skill_states,
            charge: saved.charge,
            extra_max_charge: saved.extra_max_charge,
        }
    }
}

impl From<v1::HiddenGeneral> for HiddenGeneral {
    fn from(saved: v1::HiddenGeneral) -> Self {
        Self {
            position: saved.position,
            general: saved.general,
            skills: saved.skills,
            seen_by: saved.seen_by,
        }
    }
}

impl From<v1::FixedValues> for FixedValues {
    fn from(saved: v1::FixedValues) -> Self {
        Self {
            hp: saved.hp,
            max_hp: saved.max_hp,
            kingdom: saved.kingdom,
        }
    }
}

impl From<v1::ConcealedGeneral> for ConcealedGeneral {
    fn from(saved: v1::ConcealedGeneral) -> Self {
        Self {
            general: saved.general,
            deputy: saved.deputy,
            skills: saved.skills,
            hp_bonus: saved.hp_bonus,
        }
    }
}

impl From<v1::SkillGrant> for SkillGrant {
    fn from(saved: v1::SkillGrant) -> Self {
        Self {
            skill: saved.skill,
            number: saved.grant,
            lasts: saved.lasts.into(),
            giver: saved.giver,
            position: saved.position,
            data: saved.data.into(),
            used_up: saved.used_up,
        }
    }
}

impl From<v1::UseCount> for UseCount {
    fn from(saved: v1::UseCount) -> Self {
        Self {
            name: saved.name,
            effect: saved.effect,
            target: saved.target,
            counts: saved.counts.map(|(start, count)| WindowCount {
                window_start: EventId(start),
                count,
            }),
        }
    }
}

impl From<v1::Turn> for Turn {
    fn from(saved: v1::Turn) -> Self {
        Self {
            player: saved.player,
            running: saved.running,
            event: saved.event.map(EventId),
            plan: load_all(saved.plan),
            paused_start: saved
                .paused_start
                .map(|(priority, position)| PausedTiming { priority, position }),
            phases_entered: saved.phases_entered,
            phase: saved.phase,
            phase_event: saved.phase_event.map(EventId),
            phase_over: saved.phase_over,
            actions: saved.actions,
            failed_conversions: saved.failed,
        }
    }
}

impl From<v1::PlannedPhase> for PlannedPhase {
    fn from(saved: v1::PlannedPhase) -> Self {
        Self {
            phase: saved.phase,
            extra: saved.extra,
            skipped: saved.skipped,
            unskippable: saved.unskippable,
            at_once: saved.at_once,
        }
    }
}

impl From<v1::Outcome> for Outcome {
    fn from(saved: v1::Outcome) -> Self {
        Self {
            ending: saved.ending,
            winners: saved.winners,
            scores: saved.scores,
        }
    }
}

impl From<v1::Note> for Note {
    fn from(saved: v1::Note) -> Self {
        Self {
            key: saved.key.into(),
            value: saved.value.into(),
            lasts: saved.lasts.into(),
            seen_by: saved.seen_by,
        }
    }
}

impl From<v1::NoteKey> for NoteKey {
    fn from(saved: v1::NoteKey) -> Self {
        Self {
            holder: saved.holder.into(),
            name: saved.name,
            about: saved.about,
            is_mark: saved.is_mark,
        }
    }
}

impl From<v1::Life> for Life {
    fn from(saved: v1::Life) -> Self {
        match saved {
            v1::Life::Alive => Self::Alive,
            v1::Life::Benched => Self::Benched,
            v1::Life::Dead => Self::Dead,
        }
    }
}

impl From<v1::Place> for Place {
    fn from(saved: v1::Place) -> Self {
        match saved {
            v1::Place::DrawPile => Self::DrawPile,
            v1::Place::DiscardPile => Self::DiscardPile,
            v1::Place::Processing => Self::Processing,
            v1::Place::Void => Self::Void,
            v1::Place::Hand(seat) => Self::Hand(seat),
            v1::Place::Equipment(seat) => Self::Equipment(seat),
            v1::Place::Delayed(seat) => Self::Delayed(seat),
            v1::Place::Pile(seat, name) => Self::Pile(seat, name),
            v1::Place::GamePile(name) => Self::GamePile(name),
        }
    }
}

impl From<v1::Stage> for Stage {
    fn from(saved: v1::Stage) -> Self {
        match saved {
            v1::Stage::Setup {
                choose_generals,
                random_picks,
            } => Self::Setup {
                opening: match (choose_generals, random_picks) {
                    (true, _) => Opening::Chosen,
                    (false, true) => Opening::Random,
                    (false, false) => Opening::Skipped,
                },
            },
            v1::Stage::Prepared(phase) => Self::Prepared(phase),
            v1::Stage::BetweenTurns => Self::BetweenTurns,
            v1::Stage::BetweenPhases => Self::BetweenPhases,
            v1::Stage::Playing => Self::Playing,
        }
    }
}

impl From<v1::Holder> for Holder {
    fn from(saved: v1::Holder) -> Self {
        match saved {
            v1::Holder::Game => Self::Game,
            v1::Holder::Player(seat) => Self::Player(seat),
            v1::Holder::Card(id) => Self::Card(CardId(id)),
            v1::Holder::Event(id) => Self::Event(EventId(id)),
        }
    }
}

impl From<v1::Lasts> for Lasts {
    fn from(saved: v1::Lasts) -> Self {
        match saved {
            v1::Lasts::Event(id) => Self::Event(EventId(id)),
            v1::Lasts::Phase => Self::Phase,
            v1::Lasts::Turn => Self::Turn,
            v1::Lasts::Round => Self::Round,
            v1::Lasts::NextTurn(seat) => Self::NextTurn(seat),
            v1::Lasts::Role(seat) => Self::Role(seat),
            v1::Lasts::Skill(seat, name) => Self::Skill(seat, name),
            v1::Lasts::Game => Self::Game,
        }
    }
}
