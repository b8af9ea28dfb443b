//! Every kind of object, with the lists of members that it has.

use super::call::This;
use super::class::{Class, MemberGroup};
use super::{
    card, card_events, events, game, general_piles, health_events, notes, pindian_events, player,
    player_actions, player_cards, player_generals, player_kinds, questions, use_events,
};
use crate::base::Keyword;
use crate::engine::lua::runtime::Temporary;
use crate::engine::rules::Game;
use crate::engine::state::EventKind;

// Positions in `CLASSES`. The events follow the others, in the order of `EventKind`.
const GAME: usize = 0;
const PLAYER: usize = 1;
const CARD: usize = 2;
const CHOICE: usize = 3;
const QUERY: usize = 4;
const FIRST_EVENT: usize = 5;

static NOTES: MemberGroup = ("Marks and notes", notes::MEMBERS);
static GENERAL_PILES: MemberGroup = ("Piles of generals", general_piles::MEMBERS);
static ANY_EVENT: MemberGroup = ("Any event", events::COMMON);
static USE_OR_AIM: MemberGroup = ("A use or one of its targets", use_events::USE_OR_AIM);

pub static CLASSES: [Class; FIRST_EVENT + EventKind::ALL.len()] = [
    Class::new(
        "Game",
        "The global `game`.",
        &[
            ("", game::MEMBERS),
            ("Drafts", general_piles::GAME_MEMBERS),
            GENERAL_PILES,
            NOTES,
        ],
    ),
    Class::new(
        "Player",
        "A player. Actions on a dead one do nothing and return false or nil.",
        &[
            ("Facts", player::MEMBERS),
            ("Actions", player_actions::MEMBERS),
            ("Moving and using cards", player_cards::MEMBERS),
            ("Kinds of skill", player_kinds::MEMBERS),
            ("Two generals", player_generals::MEMBERS),
            ("Questions", questions::MEMBERS),
            GENERAL_PILES,
            NOTES,
        ],
    ),
    Class::new(
        "Card",
        "A physical card, or a card as it was played, which is made of `parts` and keeps its face.",
        &[("", card::MEMBERS), NOTES],
    ),
    Class::new(
        "Choice",
        "What a player has selected.",
        &[("", card::CHOICE)],
    ),
    Class::new(
        "Query",
        "What a modifier is asked about.",
        &[("", card::QUERY)],
    ),
    Class::new(
        "MomentEvent",
        "A moment with nothing more to it.",
        &[ANY_EVENT, NOTES],
    ),
    Class::new(
        "TurnEvent",
        "A turn.",
        &[("", events::TURN), ANY_EVENT, NOTES],
    ),
    Class::new(
        "PhaseEvent",
        "A phase.",
        &[("", events::PHASE), ANY_EVENT, NOTES],
    ),
    Class::new(
        "DrawEvent",
        "A draw.",
        &[("", events::DRAW), ANY_EVENT, NOTES],
    ),
    Class::new(
        "NeedEvent",
        "A player's need for a card.",
        &[("", card_events::NEED), ANY_EVENT, NOTES],
    ),
    Class::new(
        "UseEvent",
        "The use of a card.",
        &[("", use_events::USE), USE_OR_AIM, ANY_EVENT, NOTES],
    ),
    Class::new(
        "AimEvent",
        "A card on its way to one target.",
        &[("", use_events::AIM), USE_OR_AIM, ANY_EVENT, NOTES],
    ),
    Class::new(
        "ResponseEvent",
        "A response with a card.",
        &[("", card_events::RESPONSE), ANY_EVENT, NOTES],
    ),
    Class::new(
        "DamageEvent",
        "A damage.",
        &[("", health_events::DAMAGE), ANY_EVENT, NOTES],
    ),
    Class::new(
        "HpLossEvent",
        "A loss of hp.",
        &[("", health_events::HP_LOSS), ANY_EVENT, NOTES],
    ),
    Class::new(
        "RecoveryEvent",
        "A recovery.",
        &[("", health_events::RECOVERY), ANY_EVENT, NOTES],
    ),
    Class::new(
        "HpChangeEvent",
        "A change of hp.",
        &[("", health_events::HP_CHANGE), ANY_EVENT, NOTES],
    ),
    Class::new(
        "DyingEvent",
        "A player's dying.",
        &[("", health_events::DYING), ANY_EVENT, NOTES],
    ),
    Class::new(
        "RescueEvent",
        "One player's chance to rescue the dying `player`.",
        &[("", health_events::RESCUE), ANY_EVENT, NOTES],
    ),
    Class::new(
        "DeathEvent",
        "A death.",
        &[("", health_events::DEATH), ANY_EVENT, NOTES],
    ),
    Class::new(
        "JudgementEvent",
        "A judgement.",
        &[("", card_events::JUDGEMENT), ANY_EVENT, NOTES],
    ),
    Class::new(
        "PindianEvent",
        "A pindian.",
        &[("", pindian_events::MEMBERS), ANY_EVENT, NOTES],
    ),
    Class::new(
        "MoveEvent",
        "Cards moving together.",
        &[("", card_events::MOVE), ANY_EVENT, NOTES],
    ),
    Class::new(
        "ChangeEvent",
        "A change to a player.",
        &[("", events::CHANGE), ANY_EVENT, NOTES],
    ),
    Class::new(
        "SkillEvent",
        "One invocation of `player`'s skill.",
        &[("", events::SKILL), ANY_EVENT, NOTES],
    ),
    Class::new(
        "CustomEvent",
        "An event raised by a script.",
        &[("", events::CUSTOM), ANY_EVENT, NOTES],
    ),
];

impl Class {
    pub(super) fn of(game: &Game, this: &This) -> &'static Class {
        match this {
            This::Game => &CLASSES[GAME],
            This::Player(_) => &CLASSES[PLAYER],
            This::Card(_) | This::Temporary(Temporary::Played(_)) => &CLASSES[CARD],
            This::Temporary(Temporary::Selection(..)) => &CLASSES[CHOICE],
            This::Temporary(Temporary::Query(_)) => &CLASSES[QUERY],
            This::Event(id) => Class::of_event(game.event(*id, |event| event.kind)),
        }
    }

    pub fn of_event(kind: EventKind) -> &'static Class {
        &CLASSES[FIRST_EVENT + kind as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Name;
    use crate::engine::lua::signature::ParamKind;

    #[test]
    fn each_position_names_its_class() {
        let names = [GAME, PLAYER, CARD, CHOICE, QUERY].map(|position| CLASSES[position].name);
        assert_eq!(names, ["Game", "Player", "Card", "Choice", "Query"]);
    }

    #[test]
    fn each_kind_of_event_has_its_own_class() {
        for kind in EventKind::ALL {
            let expected = format!("{}event", kind.word().replace('_', ""));
            assert_eq!(Class::of_event(*kind).name.to_lowercase(), expected);
        }
    }

    #[test]
    fn no_class_has_two_members_of_one_name() {
        for class in &CLASSES {
            assert!(class.members().count() > 0, "{} is empty", class.name);
            for member in class.members() {
                let found = class.member(Name::new(member.name)).unwrap();
                assert!(
                    std::ptr::eq(found, member),
                    "{}.{}",
                    class.name,
                    member.name
                );
            }
        }
    }

    #[test]
    fn every_member_has_a_description() {
        for member in CLASSES.iter().flat_map(Class::members) {
            assert!(!member.doc.is_empty(), "{}", member.name);
        }
    }

    #[test]
    fn a_parameter_may_be_nil_exactly_if_its_type_says_so() {
        for member in CLASSES.iter().flat_map(Class::members) {
            for param in member.params() {
                let type_allows_nil = param.lua_type.ends_with('?') || param.lua_type == "any";
                let agrees = match param.kind {
                    ParamKind::Required => !type_allows_nil,
                    ParamKind::MaybeNil => type_allows_nil,
                    ParamKind::Optional => true,
                };
                assert!(agrees, "`{}` of `{}`", param.name, member.name);
            }
        }
    }
}
