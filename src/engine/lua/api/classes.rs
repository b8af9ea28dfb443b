//! Which members each kind of object has.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::call::This;
use super::{
    Member, card, card_events, events, game, notes, player, player_actions, player_cards, questions,
};
use crate::base::Name;
use crate::engine::lua::errors::LuaCallError;
use crate::engine::lua::handle::Temporary;
use crate::engine::lua::sandbox::unknown_name;
use crate::engine::rules::Game;
use crate::engine::state::EventKind;

pub struct Class {
    pub name: &'static str,
    pub doc: &'static str,
    /// Each group of members with a heading for the reference. Classes that share a group share its heading.
    pub groups: &'static [(&'static str, &'static [Member])],
    by_name: OnceLock<FxHashMap<Name, &'static Member>>,
}

macro_rules! classes {
    ($($name:literal $doc:literal [$($heading:literal $group:expr),*],)+) => {
        /// The first five are fixed; the events follow in the order of [`EventKind`].
        pub static CLASSES: [Class; [$($name),+].len()] =
            [$(Class { name: $name, doc: $doc, groups: &[$(($heading, $group)),*], by_name: OnceLock::new() }),+];
    };
}

const FIRST_EVENT: usize = 5;

classes! {
    "Game" "The global `game`." ["" game::MEMBERS, "Marks and notes" notes::MEMBERS],
    "Player" "A player. Actions on a dead one do nothing and return false or nil." [
        "Facts" player::MEMBERS, "Actions" player_actions::MEMBERS, "Moving and using cards" player_cards::MEMBERS,
        "Questions" questions::MEMBERS, "Marks and notes" notes::MEMBERS
    ],
    "Card" "A physical card, or a card as it was played, which is made of `parts` and keeps its face." ["" card::MEMBERS, "Marks and notes" notes::MEMBERS],
    "Choice" "What a player has selected." ["" card::CHOICE],
    "Query" "What a modifier is asked about." ["" card::QUERY],
    "MomentEvent" "A moment with nothing more to it." ["Any event" events::COMMON, "Marks and notes" notes::MEMBERS],
    "TurnEvent" "A turn." ["" events::TURN, "Any event" events::COMMON, "Marks and notes" notes::MEMBERS],
    "PhaseEvent" "A phase." ["" events::PHASE, "Any event" events::COMMON, "Marks and notes" notes::MEMBERS],
    "DrawEvent" "A draw." ["" events::DRAW, "Any event" events::COMMON, "Marks and notes" notes::MEMBERS],
    "NeedEvent" "A player's need for a card." ["" card_events::NEED, "Any event" events::COMMON, "Marks and notes" notes::MEMBERS],
    "UseEvent" "The use of a card." ["" card_events::USE, "A use or one of its targets" card_events::TERMS, "Any event" events::COMMON, "Marks and notes" notes::MEMBERS],
    "AimEvent" "A card on its way to one target." ["" card_events::AIM, "A use or one of its targets" card_events::TERMS, "Any event" events::COMMON, "Marks and notes" notes::MEMBERS],
    "ResponseEvent" "A response with a card." ["" card_events::RESPONSE, "Any event" events::COMMON, "Marks and notes" notes::MEMBERS],
    "DamageEvent" "A damage." ["" events::DAMAGE, "Any event" events::COMMON, "Marks and notes" notes::MEMBERS],
    "HpLossEvent" "A loss of hp." ["" events::HP_LOSS, "Any event" events::COMMON, "Marks and notes" notes::MEMBERS],
    "RecoveryEvent" "A recovery." ["" events::RECOVERY, "Any event" events::COMMON, "Marks and notes" notes::MEMBERS],
    "HpChangeEvent" "A change of hp." ["" events::HP_CHANGE, "Any event" events::COMMON, "Marks and notes" notes::MEMBERS],
    "DyingEvent" "A player's dying." ["" events::DYING, "Any event" events::COMMON, "Marks and notes" notes::MEMBERS],
    "RescueEvent" "One player's chance to rescue the dying `player`." ["" events::RESCUE, "Any event" events::COMMON, "Marks and notes" notes::MEMBERS],
    "DeathEvent" "A death." ["" events::DEATH, "Any event" events::COMMON, "Marks and notes" notes::MEMBERS],
    "JudgementEvent" "A judgement." ["" card_events::JUDGEMENT, "Any event" events::COMMON, "Marks and notes" notes::MEMBERS],
    "PindianEvent" "A pindian." ["" card_events::PINDIAN, "Any event" events::COMMON, "Marks and notes" notes::MEMBERS],
    "MoveEvent" "Cards moving together." ["" card_events::MOVE, "Any event" events::COMMON, "Marks and notes" notes::MEMBERS],
    "ChangeEvent" "A change to a player." ["" events::CHANGE, "Any event" events::COMMON, "Marks and notes" notes::MEMBERS],
    "SkillEvent" "One invocation of `player`'s skill." ["" events::SKILL, "Any event" events::COMMON, "Marks and notes" notes::MEMBERS],
    "CustomEvent" "An event raised by a script." ["" events::CUSTOM, "Any event" events::COMMON, "Marks and notes" notes::MEMBERS],
}

impl Class {
    pub(super) fn unknown_member(&self, name: Name) -> LuaCallError {
        unknown_name(
            self.name,
            name.as_str(),
            &self.members().map(|member| member.name).collect::<Vec<_>>(),
        )
    }

    pub(super) fn of(game: &Game, this: &This) -> &'static Class {
        match this {
            This::Game => &CLASSES[0],
            This::Player(_) => &CLASSES[1],
            This::Card(_) | This::Temporary(Temporary::Played(_)) => &CLASSES[2],
            This::Temporary(Temporary::Choice(..)) => &CLASSES[3],
            This::Temporary(Temporary::Query { .. }) => &CLASSES[4],
            This::Event(id) => Class::of_event(game.event(*id, |event| event.kind)),
        }
    }

    pub fn of_event(kind: EventKind) -> &'static Class {
        &CLASSES[FIRST_EVENT + kind as usize]
    }

    pub fn members(&self) -> impl Iterator<Item = &'static Member> + use<> {
        self.groups.iter().flat_map(|(_, group)| *group)
    }

    pub fn member(&self, name: Name) -> Option<&'static Member> {
        let by_name = self.by_name.get_or_init(|| {
            self.members()
                .map(|member| (Name::new(member.name), member))
                .collect()
        });
        by_name.get(&name).copied()
    }

    pub(super) fn has(&self, member: &Member) -> bool {
        self.groups
            .iter()
            .any(|(_, group)| group.as_ptr_range().contains(&std::ptr::from_ref(member)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Keyword;

    #[test]
    fn each_kind_of_event_has_its_own_class() {
        for kind in EventKind::ALL {
            assert_eq!(
                Class::of_event(*kind).name.to_lowercase(),
                format!("{}event", kind.word().replace('_', ""))
            );
        }
    }

    #[test]
    fn no_class_has_two_members_of_one_name() {
        for class in &CLASSES {
            for member in class.members() {
                assert!(
                    std::ptr::eq(class.member(Name::new(member.name)).unwrap(), member),
                    "{}.{}",
                    class.name,
                    member.name
                );
            }
        }
    }
}
