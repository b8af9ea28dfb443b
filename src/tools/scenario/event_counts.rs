//! The items of `expect.events`, each of which describes some events at one timing.

use super::card_matching::face_distance;
use super::names::NameResolver;
use super::planner::Planner;
use crate::base::source::Diagnostic;
use crate::base::{Keyword, Name, Seat};
use crate::engine::content::{Element, Face, Node, TomlEntry};
use crate::engine::rules::Game;
use crate::engine::state::{Detail, Event, EventKind, Moved, Phase, SkillState, Subject, Timing};

/// The keys that narrow an item.
const NARROWING_KEYS: [&str; 8] = [
    "player", "source", "card", "skill", "amount", "phase", "element", "name",
];

/// A key that is left out is `None`, and admits any event.
pub(super) struct EventFilter {
    pub timing: Timing,
    player: Option<Seat>,
    source: Option<Seat>,
    card: Option<Face>,
    skill: Option<Name>,
    amount: Option<i32>,
    phase: Option<Phase>,
    element: Option<Element>,
    name: Option<Name>,
}

impl Planner<'_> {
    pub(super) fn event_filter(&mut self, item: &Node) -> Option<EventFilter> {
        let timing = item.keyword("timing")?;
        for entry in item.entries() {
            self.check_key_applies(entry, timing);
        }
        Some(EventFilter {
            timing,
            player: self.resolve_key(item, "player", NameResolver::player),
            source: self.resolve_key(item, "source", NameResolver::player),
            card: self.resolve_key(item, "card", NameResolver::card),
            skill: self.resolve_key(item, "skill", NameResolver::skill_or_equipment),
            amount: item.integer("amount"),
            phase: item.keyword("phase"),
            element: item.keyword("element"),
            name: self.event_name(item, timing),
        })
    }

    fn event_name(&mut self, item: &Node, timing: Timing) -> Option<Name> {
        if timing != Timing::SkillStateChanged {
            return self.resolve_key(item, "name", NameResolver::expected_mark);
        }
        self.resolve_key(item, "name", |_, word| match SkillState::parse(word) {
            Some(state) => Ok(state.name()),
            None => {
                let message = text!("unknown state `{word}`", "未知的状态 `{word}`");
                Err(Diagnostic::error(message).help(SkillState::help(word)))
            }
        })
    }

    /// With a key that no event of the timing has, `count = 0` would always hold.
    fn check_key_applies(&mut self, entry: &TomlEntry, timing: Timing) {
        let key = entry.key.as_str();
        if !NARROWING_KEYS.contains(&key) || applies(key, timing) {
            return;
        }
        let mut keys = NARROWING_KEYS.to_vec();
        keys.retain(|key| applies(key, timing));
        let keys = keys.join(", ");
        let timing = timing.word();
        let message = text!(
            "`{key}` has no meaning at `{timing}`",
            "`{key}` 在 `{timing}` 时机没有意义"
        );
        let help = text!(
            "the keys that narrow `{timing}` are: {keys}",
            "可以限定 `{timing}` 的键有：{keys}"
        );
        self.mistakes.push(entry.error(message).help(help));
    }
}

/// Whether an event can have a value for a narrowing key when it reaches the timing.
fn applies(key: &str, timing: Timing) -> bool {
    let keys: &[&str] = match timing.event_kind() {
        EventKind::Moment if timing.subject() == Subject::Everyone => &[],
        EventKind::Moment | EventKind::Turn | EventKind::Phase => &["player"],
        EventKind::Draw if timing == Timing::Drawing => &["player", "skill", "amount"],
        EventKind::Draw => &["player", "amount"],
        EventKind::Need => &["player", "card"],
        EventKind::Judgement if timing == Timing::JudgeStart => &["player", "skill"],
        EventKind::Response | EventKind::Judgement => &["player", "card", "skill"],
        EventKind::Pindian if timing == Timing::PindianStart => &["player", "source", "skill"],
        EventKind::Use | EventKind::Aim | EventKind::Move | EventKind::Pindian => {
            &["player", "source", "card", "skill"]
        }
        EventKind::Damage => &["player", "source", "card", "skill", "amount", "element"],
        EventKind::Recovery => &["player", "source", "card", "skill", "amount"],
        EventKind::HpLoss => &["player", "skill", "amount"],
        EventKind::HpChange => &["player", "source", "amount"],
        EventKind::Dying | EventKind::Rescue | EventKind::Death => &["player", "source"],
        EventKind::Skill => &["player", "source", "skill"],
        EventKind::Custom => &["player", "skill", "name"],
        EventKind::Change => match timing {
            Timing::MaxHpChanged | Timing::ChargeChanged | Timing::ShieldChanged => {
                &["player", "amount"]
            }
            Timing::SkillStateChanged => &["player", "skill", "name"],
            Timing::MarkChanged | Timing::SlotsChanged => &["player", "amount", "name"],
            Timing::Unequipped => &["player", "card"],
            Timing::SkillGained | Timing::SkillLost | Timing::ChoiceMade => &["player", "skill"],
            _ => &["player"],
        },
    };
    keys.contains(&key) || (key == "phase" && can_be_in_phase(timing))
}

fn can_be_in_phase(timing: Timing) -> bool {
    match timing.event_kind() {
        EventKind::Turn => false,
        EventKind::Moment => matches!(timing, Timing::PlayAsked | Timing::Reshuffled),
        _ => timing != Timing::InitialCards,
    }
}

/// Whether a key is left out, or has the value that the event has.
fn admits<T: PartialEq>(wanted: Option<T>, actual: Option<T>) -> bool {
    wanted.is_none() || wanted == actual
}

impl EventFilter {
    /// How many such events there have been. The game must have been watching the timing.
    pub fn count(&self, game: &Game) -> usize {
        let is_admitted = |event: &Event| self.admits_event(game, event);
        game.witness().count(self.timing, is_admitted)
    }

    fn admits_event(&self, game: &Game, event: &Event) -> bool {
        let element = event.as_damage().map(|damage| damage.element);
        admits(self.source, event.source)
            && admits(self.skill, event.skill)
            && admits(self.amount, Some(event.amount))
            && admits(self.phase, event.phase)
            && admits(self.element, element)
            && (admits(self.name, event.name) || self.name == event.name.map(Name::bare))
            && self.admits_player_and_card(game, event)
    }

    fn admits_player_and_card(&self, game: &Game, event: &Event) -> bool {
        // A use happens to nobody, so its player is taken to be its user.
        let player = match event.kind {
            EventKind::Use => event.source,
            _ => event.player,
        };
        let mut faces = Vec::from_iter(event.card.as_ref().map(|card| card.face()));
        match &event.detail {
            Detail::Move(moves) => return moves.iter().any(|moved| self.admits_move(game, moved)),
            Detail::Pindian { cards, .. } => faces.extend(cards.iter().map(|card| card.face())),
            _ => {}
        }
        let is_later_opponent = matches!(&event.detail, Detail::Pindian { more_opponents, .. }
            if self.player.is_some_and(|seat| more_opponents.contains(&seat)));
        (admits(self.player, player) || is_later_opponent) && self.admits_any_card(game, &faces)
    }

    fn admits_move(&self, game: &Game, moved: &Moved) -> bool {
        let is_involved =
            admits(self.player, moved.from.holder()) || admits(self.player, moved.to.holder());
        let face = game.state().card(moved.card).face;
        is_involved && self.admits_any_card(game, &[face])
    }

    fn admits_any_card(&self, game: &Game, faces: &[Face]) -> bool {
        let Some(wanted) = &self.card else {
            return true;
        };
        let fits = |face: &Face| face_distance(&game.book, *face, wanted).is_some();
        faces.iter().any(fits)
    }
}
