//! What can be read of a player.

use super::call::{Call, MemberOutput, MemberResult, ok};
use super::class::Class;
use super::history::search_history;
use super::member::{Access, Member, field, query};
use crate::base::Keyword;
use crate::engine::lua::input::Input;
use crate::engine::lua::signature::params;
use crate::engine::lua::tables;
use crate::engine::rules::Whose;
use crate::engine::state::{CardId, Life, Place, State, Value, Zones};

pub(super) static MEMBERS: &[Member] = &[
    field("hp", "integer")
        .doc("Hp, reading a negative value as 0.")
        .code(|call| ok(call.player(|player| player.hp.max(0)))),
    field("true_hp", "integer")
        .doc("Hp, which may be negative.")
        .code(|call| ok(call.player(|player| player.hp))),
    field("max_hp", "integer")
        .doc("Max hp.")
        .code(|call| ok(call.player(|player| player.max_hp))),
    field("lost_hp", "integer")
        .doc("Max hp minus hp.")
        .code(|call| ok(call.player(|player| player.lost_hp()))),
    field("wounded", "boolean")
        .doc("Whether hp is below max hp.")
        .code(|call| ok(call.player(|player| player.hp < player.max_hp))),
    field("shield", "integer")
        .doc("Points that damage takes before hp.")
        .code(|call| ok(call.player(|player| player.shield))),
    field("alive", "boolean")
        .doc("Neither dead nor benched.")
        .code(|call| ok(call.game.is_alive(call.seat()))),
    field("dead", "boolean")
        .doc("Whether they are dead; a benched player isn't.")
        .code(|call| ok(call.player(|player| player.life == Life::Dead))),
    field("dying", "boolean")
        .doc("Whether they are the player who is dying now.")
        .code(|call| ok(call.game.dying_player() == Some(call.seat()))),
    field("seat", "integer")
        .doc("Their place in turn order, from 1.")
        .code(seat),
    field("in_turn", "boolean")
        .doc("Whether it is their turn.")
        .code(|call| ok(call.game.read(State::current) == Some(call.seat()))),
    field("general", "string?")
        .doc("Their general's id; nil while it is concealed or hidden.")
        .code(|call| ok(call.player(|player| player.general))),
    field("kingdom", "string?")
        .doc("Their kingdom.")
        .code(|call| ok(call.game.kingdom_of(call.seat()))),
    field("gender", "Gender")
        .doc("Their gender, which is `none` while all their generals are hidden.")
        .code(|call| ok(call.game.gender_of(call.seat()).name())),
    field("role", "string?")
        .doc("Their role, even while it is secret.")
        .code(|call| ok(call.player(|player| player.role))),
    field("side", "string?")
        .doc("Their role's side, or with the mode's `kingdom_sides` their kingdom.")
        .code(|call| ok(call.game.side_of(call.seat()).map(|side| side.id))),
    field("chained", "boolean")
        .doc("Whether they are chained.")
        .code(|call| ok(call.player(|player| player.chained))),
    field("face_down", "boolean")
        .doc("Whether they are face down.")
        .code(|call| ok(call.player(|player| player.face_down))),
    field("hand", "List<Card>")
        .doc("Their hand cards.")
        .code(|call| ok(call.game.cards_at(Place::Hand(call.seat())))),
    field("face_up_cards", "List<Card>")
        .doc("Those of their hand cards that lie face up.")
        .code(face_up_cards),
    field("hand_size", "integer")
        .doc("How many hand cards they have.")
        .code(|call| ok(call.game.cards_at(Place::Hand(call.seat())).len())),
    field("equipment", "List<Card>")
        .doc("Their equipped cards.")
        .code(|call| ok(call.game.cards_at(Place::Equipment(call.seat())))),
    field("delayed", "List<Card>")
        .doc("Their judgement zone, oldest first.")
        .code(|call| ok(call.game.cards_at(Place::Delayed(call.seat())))),
    field("cards", "List<Card>")
        .doc("Their hand and equipment.")
        .code(|call| ok(call.game.cards_in(call.seat(), Zones::OWNED))),
    field("hand_limit", "integer")
        .doc("Their hand limit.")
        .code(|call| ok(call.game.hand_limit(call.seat()))),
    field("attack_range", "integer")
        .doc("Their attack range.")
        .code(|call| ok(call.game.attack_range(call.seat()))),
    field("skills", "List<string>")
        .doc("Their skills, without those of equipment or of their role.")
        .code(own_skills),
    field("others", "List<Player>")
        .doc("The other living players, in action order.")
        .code(others),
    field("allies", "List<Player>")
        .doc("Their living allies, in action order.")
        .code(|call| ok(call.game.allies_of(call.seat()))),
    field("next", "Player")
        .doc("The next living player in seat order.")
        .code(next_living_player),
    field("previous", "Player")
        .doc("The previous living player in seat order.")
        .code(previous_living_player),
    query("is")
        .params(params![required("fields", "table")])
        .returns("boolean")
        .doc("Whether their fields have these values, as in `{ kingdom = \"wei\" }`.")
        .code(is),
    query("is_ally")
        .params(params![maybe_nil("other", "Player?")])
        .returns("boolean")
        .doc(
            "Whether another player is publicly on their side. One who plays alone has no allies.",
        )
        .code(is_ally),
    query("is_enemy")
        .params(params![maybe_nil("other", "Player?")])
        .returns("boolean")
        .doc(
            "Whether both have a public side and are no allies. In a mode with no sides, all others \
             are enemies.",
        )
        .code(is_enemy),
    query("has_cards")
        .params(params![optional("zones", "Zones")])
        .returns("boolean")
        .doc("Whether they have a card in these zones; hand and equipment by default.")
        .code(has_cards),
    query("pile")
        .params(params![required("name", "string")])
        .returns("List<Card>")
        .doc("The cards in one of their piles.")
        .code(pile),
    query("equipped")
        .params(params![required("slot", "Slot")])
        .returns("Card?")
        .doc("The card in an equipment slot.")
        .code(equipped),
    query("slots")
        .params(params![required("slot", "Slot")])
        .returns("integer")
        .doc("How many cards fit in an equipment slot.")
        .code(slots),
    query("distance_to")
        .params(params![required("other", "Player")])
        .returns("integer")
        .doc("Their distance to another player.")
        .code(distance_to),
    query("reaches")
        .params(params![required("other", "Player")])
        .returns("boolean")
        .doc("Whether another player is in their attack range.")
        .code(reaches),
    query("has_skill")
        .params(params![required("skill", "string|Skill")])
        .returns("boolean")
        .doc("Whether they have a skill, or a named effect is armed on them.")
        .code(has_skill),
    query("can_use")
        .params(params![
            required("card", "Card|string"),
            optional("target", "Player"),
            optional("options", "CanUseOptions")
        ])
        .returns("boolean")
        .doc(
            "Whether they could be made to use a card, on that target or on anyone. Count limits \
             don't apply.",
        )
        .code(can_use),
    query("uses_left")
        .params(params![required("card", "Card|string")])
        .returns("number")
        .doc("How many more times its count limit lets them use a card; `math.huge` if there is none.")
        .code(uses_left),
    query("can_respond")
        .params(params![required("card", "Card|string")])
        .returns("boolean")
        .doc("Whether nothing forbids them to respond with a card, as in a retrial.")
        .code(can_respond),
    query("can_receive")
        .params(params![required("card", "Card|string")])
        .returns("boolean")
        .doc("Whether equipment or a delayed trick could be placed with them, replacing nothing.")
        .code(can_receive),
    query("can_discard")
        .params(params![maybe_nil("cards", "Card|Card[]?")])
        .returns("boolean")
        .doc("Whether they could choose to discard at least one of these cards, whoever holds it.")
        .code(can_discard),
    query("can_pindian")
        .params(params![required("other", "Player")])
        .returns("boolean")
        .doc("Whether they could pindian with another player.")
        .code(can_pindian),
    query("has_phase_ahead")
        .params(params![required("phase", "Phase")])
        .returns("boolean")
        .doc("Whether this turn is theirs and that phase is still to come, unskipped.")
        .code(has_phase_ahead),
    query("history")
        .params(params![
            required("timing", "Timing|Timing[]"),
            optional("filter", "HistoryFilter")
        ])
        .returns("List<any>")
        .doc("Their events that reached a timing, oldest first; this turn's by default.")
        .code(history),
];

fn seat(call: &Call) -> MemberResult {
    let position = call.game.read(|state| state.position(call.seat()));
    ok(position + 1)
}

fn is_ally(call: &Call) -> MemberResult {
    let other = call.arg(0).optional(Input::player)?;
    ok(other.is_some_and(|other| call.game.are_allies(call.seat(), other)))
}

fn is_enemy(call: &Call) -> MemberResult {
    let other = call.arg(0).optional(Input::player)?;
    ok(other.is_some_and(|other| call.game.are_enemies(call.seat(), other)))
}

fn face_up_cards(call: &Call) -> MemberResult {
    let mut cards = call.game.cards_at(Place::Hand(call.seat()));
    cards.retain(|card| call.game.read(|state| state.is_face_up(*card)));
    ok(cards)
}

fn others(call: &Call) -> MemberResult {
    let mut players = call.game.read(State::action_order);
    players.retain(|seat| *seat != call.seat());
    ok(players)
}

fn next_living_player(call: &Call) -> MemberResult {
    let seat = call.seat();
    let next = call.game.read(|state| {
        let mut following = state.seats_from(seat).skip(1);
        following.find(|other| state.player(*other).is_alive())
    });
    ok(next.unwrap_or(seat))
}

fn previous_living_player(call: &Call) -> MemberResult {
    let seat = call.seat();
    let previous = call.game.read(|state| {
        let following = state.seats_from(seat).skip(1);
        following
            .filter(|other| state.player(*other).is_alive())
            .last()
    });
    ok(previous.unwrap_or(seat))
}

fn is(call: &Call) -> MemberResult {
    let fields = call.arg(0);
    let Value::Record(wanted_fields) = fields.value else {
        return Err(fields.must_be(text!("a table of fields", "字段表")));
    };
    let class = Class::of(call.game, &call.this);
    for (name, wanted) in wanted_fields {
        let field = match class.member(*name) {
            Some(member) if member.access == Access::Field => member,
            _ => return Err(class.unknown_member(*name)),
        };
        let found = (field.code)(call)?;
        if let MemberOutput::Value(value) = &found {
            call.game.note_read(field.name, value);
        }
        if !is_wanted_value(&found, wanted) {
            return ok(false);
        }
    }
    ok(true)
}

/// An id matches whether or not the script writes its pack.
fn is_wanted_value(found: &MemberOutput, wanted: &Value) -> bool {
    match (found, wanted) {
        (MemberOutput::Value(Value::Word(id)), Value::Word(word)) => {
            id == word || id.bare() == *word
        }
        (MemberOutput::Value(found), _) => found == wanted,
        (MemberOutput::Selection(..), _) => false,
    }
}

fn has_cards(call: &Call) -> MemberResult {
    let zones = call.arg(0).zones_or_owned()?;
    ok(!call.game.cards_in(call.seat(), zones).is_empty())
}

fn pile(call: &Call) -> MemberResult {
    let name = call.arg(0).label()?;
    ok(call.game.cards_at(Place::Pile(call.seat(), name)))
}

fn equipped(call: &Call) -> MemberResult {
    let slot = call.arg(0).slot()?;
    let mut cards = call
        .game
        .cards_at(Place::Equipment(call.seat()))
        .into_iter();
    ok(cards.find(|card| call.game.type_of(*card) == slot))
}

fn slots(call: &Call) -> MemberResult {
    let card_type = call.arg(0).slot()?;
    let index = card_type.slot().unwrap_or(0);
    let count = call.player(|player| player.slots[index]);
    ok(usize::from(count))
}

fn distance_to(call: &Call) -> MemberResult {
    let other = call.arg(0).player()?;
    ok(call.game.distance(call.seat(), other))
}

fn reaches(call: &Call) -> MemberResult {
    let other = call.arg(0).player()?;
    ok(call.game.has_in_attack_range(call.seat(), other))
}

fn has_skill(call: &Call) -> MemberResult {
    let skill = call.skill_or_named_effect(call.arg(0))?;
    let is_held = call.player(|player| player.has_skill(skill));
    ok(is_held || call.game.supposed_skills(call.seat()).contains(&skill))
}

fn can_use(call: &Call) -> MemberResult {
    let options = call.table_arg(2, &tables::CAN_USE_OPTIONS)?;
    let ignore_range = options.get("ignore_range").flag()?;
    let parts = options.get("parts").cards()?;
    let card = call.card_or_name(call.arg(0), &parts)?;
    let target = call.arg(1).optional(Input::player)?;
    ok(call.game.can_use(call.seat(), &card, target, ignore_range))
}

fn uses_left(call: &Call) -> MemberResult {
    let card = call.card_or_name(call.arg(0), &[])?;
    let left = call.game.uses_left(call.seat(), &card);
    ok(Value::Number(left.map_or(f64::INFINITY, f64::from)))
}

fn can_respond(call: &Call) -> MemberResult {
    let card = call.card_or_name(call.arg(0), &[])?;
    ok(call.game.is_alive(call.seat()) && call.game.can_respond(call.seat(), &card))
}

fn can_receive(call: &Call) -> MemberResult {
    let card = call.card_or_name(call.arg(0), &[])?;
    ok(call.game.can_receive(call.seat(), &card))
}

fn can_discard(call: &Call) -> MemberResult {
    let cards = call.arg(0).cards()?;
    let is_discardable = |card: &CardId| {
        call.place_of(*card).holder().is_some() && call.game.may_discard(call.seat(), *card)
    };
    ok(call.game.is_alive(call.seat()) && cards.iter().any(is_discardable))
}

fn can_pindian(call: &Call) -> MemberResult {
    let other = call.arg(0).player()?;
    ok(call.game.can_pindian(call.seat(), other))
}

fn has_phase_ahead(call: &Call) -> MemberResult {
    let phase = call.arg(0).keyword()?;
    ok(call.game.will_have_phase(call.seat(), phase))
}

fn history(call: &Call) -> MemberResult {
    search_history(call, call.seat(), Whose::Own)
}

fn own_skills(call: &Call) -> MemberResult {
    let mut skills = call.game.skills_of(call.seat());
    skills.retain(|skill| !call.game.is_of_role(call.seat(), *skill));
    ok(Value::list(skills))
}
