//! The members of the global `game`, which has what belongs to no one player. The code of its
//! actions is in `game_actions`.

use super::call::{Call, MemberResult, ok};
use super::game_actions as actions;
use super::history::search_history;
use super::member::{Member, action, field, query};
use crate::base::Keyword;
use crate::engine::content::OptionValue;
use crate::engine::lua::limits::LARGEST_VALUE;
use crate::engine::lua::signature::params;
use crate::engine::rules::Whose;
use crate::engine::state::{Place, State, Value};

pub(super) static MEMBERS: &[Member] = &[
    field("players", "List<Player>")
        .doc("The living players, in action order.")
        .code(|call| ok(call.game.read(State::action_order))),
    field("all_players", "List<Player>")
        .doc("Every player, dead ones too, in seat order.")
        .code(|call| ok(call.game.read(|state| state.order.clone()))),
    field("current", "Player?")
        .doc(
            "Whose turn it is. If they die it is still them until `after_turn`, but their \
             `in_turn` is false.",
        )
        .code(current_player),
    field("dying", "Player?")
        .doc("Who is dying.")
        .code(|call| ok(call.game.dying_player())),
    field("phase", "Phase?")
        .doc("The current phase.")
        .code(|call| ok(call.game.read(State::phase).map(Keyword::name))),
    field("round", "integer")
        .doc("The round, from 1.")
        .code(|call| ok(call.game.read(|state| state.round as usize))),
    field("mode", "string")
        .doc("The mode's id.")
        .code(|call| ok(call.game.read(|state| state.mode))),
    field("draw_pile", "List<Card>")
        .doc("The draw pile, top first.")
        .code(draw_pile),
    field("discard_pile", "List<Card>")
        .doc("The discard pile, oldest first.")
        .code(|call| ok(call.game.cards_at(Place::DiscardPile))),
    field("card_names", "List<string>")
        .doc("The kinds of card in this game.")
        .code(|call| ok(Value::list(call.game.kinds_in_play()))),
    field("unused_generals", "List<string>")
        .doc(
            "The generals in play that aren't openly at a seat or in a pile. While anybody is \
             concealed, it lacks all that start concealed.",
        )
        .code(unused_generals),
    query("option")
        .params(params![required("id", "string")])
        .returns("any")
        .doc("The value of a table option: a boolean, a number or a choice's id. In a mode that lacks the option it is false, 0 or \"off\".")
        .code(option),
    query("pile")
        .params(params![required("name", "string")])
        .returns("List<Card>")
        .doc("The cards in one of the game's piles, which are nobody's, oldest first.")
        .code(pile),
    query("in_action_order")
        .params(params![required("players", "Player[]")])
        .returns("List<Player>")
        .doc("The living ones of some players, in action order.")
        .code(in_action_order),
    query("general")
        .params(params![required("id", "string")])
        .returns(
            "{ kingdom: string?, kingdoms: List<string>, gender: Gender, hp: integer, max_hp: \
             integer, shield: integer, skills: List<string>, companions: List<string> }",
        )
        .doc("A general's data, with its starting `hp`. `kingdoms` are those that its player can count as.")
        .code(general),
    query("card")
        .params(params![required("name", "string")])
        .returns("Card")
        .doc("A virtual card of a kind, to read its type or test it.")
        .code(virtual_card),
    query("tags")
        .params(params![required("skill", "string|Skill")])
        .returns("Tags")
        .doc("A skill's tags.")
        .code(tags),
    query("enclosing")
        .params(params![required("kind", "EventKind")])
        .returns("any")
        .doc("The innermost event of a kind that is in flight.")
        .code(enclosing),
    query("history")
        .params(params![
            required("timing", "Timing|Timing[]"),
            optional("filter", "HistoryFilter")
        ])
        .returns("List<any>")
        .doc("Anyone's events that reached a timing, oldest first; this turn's by default.")
        .code(history),
    action("peek")
        .params(params![required("count", "integer")])
        .returns("List<Card>")
        .doc("The top cards of the draw pile, which stay there unseen. It reshuffles if it must.")
        .code(actions::peek),
    action("reveal")
        .params(params![required("count", "integer")])
        .returns("List<Card>")
        .doc(
            "Turns the top cards face up into the processing zone. Those left there are discarded \
             when the skill or card is done.",
        )
        .code(actions::reveal),
    action("move")
        .params(params![
            maybe_nil("cards", "Card|Card[]?"),
            required("to", "Destination"),
            optional("options", "MoveOptions")
        ])
        .returns("boolean")
        .doc("Moves cards anywhere. `void` takes them out of the game.")
        .code(actions::move_cards),
    action("add_to_pile")
        .params(params![
            required("name", "string"),
            maybe_nil("cards", "Card|Card[]?"),
            optional("options", "MoveOptions")
        ])
        .returns("boolean")
        .doc("Puts cards in one of the game's piles, face up by default.")
        .code(actions::add_to_pile),
    action("move_together")
        .params(params![
            required("moves", "Move[]"),
            optional("options", "MoveOptions")
        ])
        .returns("boolean")
        .doc("Moves cards to several places as one event.")
        .code(actions::move_together),
    action("create_card")
        .params(params![
            required("name", "string"),
            optional("suit", "Suit"),
            optional("rank", "integer"),
            optional("to", "Destination")
        ])
        .returns("Card")
        .doc("Makes a new physical card, by default in the processing zone.")
        .code(actions::create_card),
    action("shuffle")
        .params(params![required("items", "any[]")])
        .returns("List<any>")
        .doc("A copy of a list in random order.")
        .code(actions::shuffle),
    action("random")
        .params(params![required("items", "any[]")])
        .returns("any")
        .doc("One of a list at random; nil if it is empty.")
        .code(actions::random),
    action("raise")
        .params(params![
            required("name", "string"),
            required("player", "Player"),
            optional("data", "any")
        ])
        .returns("CustomEvent")
        .doc(
            "Raises an event of one's own, which `on(\"raised\", { name = ... })` hears, and \
             returns it once it is over.",
        )
        .code(actions::raise),
    action("end_phase")
        .doc("Leaves out the rest of the phase's body. Events in flight complete.")
        .code(actions::end_phase),
    action("end_turn")
        .doc("Ends the phase and leaves out those still to come.")
        .code(actions::end_turn),
    action("offer_redraw")
        .params(params![required("players", "Player|Player[]")])
        .returns("List<Player>")
        .doc("Asks players at once whether to shuffle their hand into the draw pile and be dealt as many cards, and returns those who did. That is no move or draw.")
        .code(actions::offer_redraw),
    action("check_victory")
        .doc("Has the mode look for winners now, as after a change of roles.")
        .code(actions::check_victory),
    action("end_game")
        .params(params![required("winners", "Player|Player[]")])
        .doc("Ends the game. With an empty list it is a draw.")
        .code(actions::end_game),
    action("offer_generals")
        .params(params![
            required("players", "Player|Player[]"),
            required("count", "integer"),
            optional("always", "string[]")
        ])
        .doc(
            "In a mode: those with no general pick one in secret, from `always` and up to `count` \
             random others.",
        )
        .code(actions::offer_generals),
];

/// Handlers within a turn may count on there being one, so a death doesn't make it nil.
fn current_player(call: &Call) -> MemberResult {
    let is_in_flight = call.game.read(State::is_turn_in_flight);
    ok(is_in_flight.then(|| call.game.turn_player()))
}

fn draw_pile(call: &Call) -> MemberResult {
    let bottom_first = call.game.cards_at(Place::DrawPile);
    ok(Value::list(bottom_first.into_iter().rev()))
}

fn unused_generals(call: &Call) -> MemberResult {
    let generals = call.game.openly_unused_generals();
    ok(Value::list(generals.into_iter().take(LARGEST_VALUE)))
}

fn option(call: &Call) -> MemberResult {
    let options = &call.game.book.content.options;
    let id = call.arg(0).id(options)?;
    let on = call
        .game
        .read(|state| state.options.iter().copied().find(|(on, _)| *on == id));
    let off_value = options.get(id).map(|option| option.kind.off_value());
    match on.map(|(_, value)| value).or(off_value) {
        Some(OptionValue::Flag(is_on)) => ok(is_on),
        Some(OptionValue::Number(number)) => ok(number),
        Some(OptionValue::Choice(choice)) => ok(choice),
        None => ok(()),
    }
}

fn pile(call: &Call) -> MemberResult {
    let name = call.arg(0).label()?;
    ok(call.game.cards_at(Place::GamePile(name)))
}

fn in_action_order(call: &Call) -> MemberResult {
    let wanted = call.arg(0).player_set()?;
    let mut players = call.game.read(State::action_order);
    players.retain(|seat| wanted.contains(*seat));
    ok(players)
}

fn general(call: &Call) -> MemberResult {
    let book = &call.game.book;
    let id = call.arg(0).general()?;
    let Some(general) = book.content.generals.get(id) else {
        return ok(());
    };
    let kingdoms = book.content.kingdom_choices(&general.kingdoms);
    let skills = book.skills_of(general.id).iter().copied();
    let companions = general.companions.iter().flatten().copied();
    // A record's keys are sorted.
    ok(Value::Record(vec![
        (name!("companions"), Value::list(companions)),
        (name!("gender"), general.gender.name().into()),
        (name!("hp"), general.hp.into()),
        (name!("kingdom"), general.kingdom().into()),
        (name!("kingdoms"), Value::list(kingdoms)),
        (name!("max_hp"), general.max_hp.into()),
        (name!("shield"), general.shield.into()),
        (name!("skills"), Value::list(skills)),
    ]))
}

fn virtual_card(call: &Call) -> MemberResult {
    ok(call.card_or_name(call.arg(0), &[])?)
}

fn tags(call: &Call) -> MemberResult {
    let tags = call.game.book.tags_of(call.arg(0).skill()?);
    // A record's keys are sorted.
    let charge = tags.charge.map(|charge| {
        Value::Record(vec![
            (name!("max"), charge.max.into()),
            (name!("start"), charge.points.into()),
        ])
    });
    ok(Value::Record(vec![
        (name!("awakening"), tags.awakening.into()),
        (name!("charge"), charge.into()),
        (name!("compulsory"), tags.compulsory.into()),
        (name!("concealed"), tags.concealed.into()),
        (name!("limited"), tags.limited.into()),
        (name!("lord"), tags.lord.into()),
        (name!("mission"), tags.mission.into()),
        (name!("switch"), tags.switch.into()),
    ]))
}

fn enclosing(call: &Call) -> MemberResult {
    let kind = call.arg(0).keyword()?;
    ok(call.game.enclosing_event(kind))
}

fn history(call: &Call) -> MemberResult {
    search_history(call, call.actor(), Whose::Any)
}
