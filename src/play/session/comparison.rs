//! Comparing a re-run with a record by ids and numbers. Wording may differ between releases.

use serde_json::Value;

use super::LoadedGame;
use crate::protocol::{Card, Event, Place, Zone};

/// Events that only explain or show something. What follows from them has events of its own.
const REMARKS: [&str; 9] = [
    "target",
    "offset",
    "ineffective",
    "prevented",
    "show",
    "mark",
    "skill_change",
    "attribute",
    "fault",
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Comparison {
    /// Every fact of every event, and the whole state.
    Exact,
    /// Only the course of the game. The log of version 1 leaves out some events, and credits others
    /// to the wrong player, so a right re-run differs from it there.
    Course,
}

impl Comparison {
    /// For lines that are written in this version of the record.
    pub fn for_version(version: u64) -> Comparison {
        match version {
            ..=1 => Comparison::Course,
            _ => Comparison::Exact,
        }
    }

    /// Whether an event is compared at all.
    pub fn counts(self, event: &Event) -> bool {
        self == Comparison::Exact || !is_remark(event)
    }

    pub fn has_same_facts(self, recorded: &Event, rerun: &Event) -> bool {
        // Every field is named, so that a new one has to be sorted into fact or wording.
        let Event {
            kind,
            source,
            targets,
            cards,
            amount,
            about,
            from,
            to,
            line: _,
            weight: _,
        } = recorded;
        let is_lenient = self == Comparison::Course;
        let may_be_miscredited = is_lenient && (kind == "skill" || kind == "move");
        let has_same_players = *source == rerun.source && *targets == rerun.targets;
        let may_lack_subject = is_lenient && about.is_none();
        let subject = about.as_ref().map(|term| &term.id);
        let has_same_subject = subject == rerun.about.as_ref().map(|term| &term.id);
        *kind == rerun.kind
            && (has_same_players || may_be_miscredited)
            && (has_same_subject || may_lack_subject)
            && *amount == rerun.amount
            && *from == rerun.from
            && *to == rerun.to
            && are_same_cards(cards, &rerun.cards)
    }

    /// What is compared of a checkpoint's state.
    pub fn part_of_state(self, content: &dyn LoadedGame, state: &Value) -> Value {
        match self {
            Comparison::Exact => state.clone(),
            Comparison::Course => content.without_bookkeeping(state),
        }
    }
}

fn is_remark(event: &Event) -> bool {
    let is_table = |place: &Option<Place>| place.as_ref().is_some_and(|it| it.zone == Zone::Table);
    let passes_table = event.kind == "move" && (is_table(&event.from) || is_table(&event.to));
    passes_table || REMARKS.contains(&event.kind.as_str())
}

fn are_same_cards(ones: &[Card], others: &[Card]) -> bool {
    let is_same = |(one, other): (&Card, &Card)| {
        one.id == other.id && one.suit == other.suit && one.rank == other.rank
    };
    ones.len() == others.len() && ones.iter().zip(others).all(is_same)
}
