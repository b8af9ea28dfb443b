//! The members for piles of generals, which the game and each player have.

use itertools::Itertools;

use super::call::{Call, MemberResult, This, ok};
use super::member::{Member, action, query};
use crate::base::{Name, Seat, did_you_mean};
use crate::engine::lua::errors::{LuaCallError, Result};
use crate::engine::lua::input::{Fields, Input};
use crate::engine::lua::signature::params;
use crate::engine::lua::tables;
use crate::engine::rules::{Arg, GeneralDestination, GeneralPick, limits};
use crate::engine::state::{GeneralPileKey, Handler, Value};

/// Those of both the game and a player.
pub(super) static MEMBERS: &[Member] = &[
    query("generals")
        .params(params![required("pile", "string")])
        .returns("List<string>")
        .doc("The generals in one of its piles, oldest first, face-down ones too.")
        .code(generals),
    action("add_generals")
        .params(params![
            required("pile", "string"),
            maybe_nil("generals", "string|string[]?"),
            optional("options", "GeneralPileOptions")
        ])
        .doc("Puts these generals in one of its piles, wherever else they are.")
        .code(add_generals),
    action("take_general")
        .params(params![required("pile", "string")])
        .returns("string?")
        .doc("Removes the first general of one of its piles, and returns it.")
        .code(take_general),
    action("clear_generals")
        .params(params![required("pile", "string")])
        .doc("Does away with one of its piles, whose generals can then be dealt again.")
        .code(clear_generals),
];

pub(super) static GAME_MEMBERS: &[Member] = &[
    action("deal_generals")
        .params(params![
            required("pile", "string"),
            required("count", "integer"),
            optional("options", "GeneralDeal")
        ])
        .doc(
            "Deals random generals that are at no seat and in no pile, face-down. If there are too \
             few, each pile gets as many as all can.",
        )
        .code(deal_generals),
    action("pick_generals")
        .params(params![
            required("players", "Player|Player[]"),
            required("pick", "GeneralPick")
        ])
        .returns("List<string>")
        .doc("Has one general picked for each of these players, all at once, and returns them.")
        .code(pick_generals),
];

/// The pile of the object that the first argument names.
fn own_pile(call: &Call) -> Result<GeneralPileKey> {
    let holder = match call.this {
        This::Player(seat) => Some(seat),
        _ => None,
    };
    let name = call.arg(0).term()?;
    Ok(GeneralPileKey { holder, name })
}

fn generals(call: &Call) -> MemberResult {
    let pile = own_pile(call)?;
    ok(Value::list(call.game.read(|state| state.generals_in(pile))))
}

fn add_generals(call: &Call) -> MemberResult {
    let generals: Vec<Name> = call.arg(1).list_of(Input::general)?;
    let options = call.table_arg(2, &tables::GENERAL_PILE_OPTIONS)?;
    let destination = destination(call, own_pile(call)?, &options)?;
    check_room(call, generals.len())?;
    call.game.add_generals(destination, &generals);
    ok(())
}

fn take_general(call: &Call) -> MemberResult {
    let pile = own_pile(call)?;
    ok(call.game.write(|state| state.take_general(pile)))
}

fn clear_generals(call: &Call) -> MemberResult {
    call.game.clear_generals(own_pile(call)?);
    ok(())
}

fn deal_generals(call: &Call) -> MemberResult {
    let game_pile = own_pile(call)?;
    let count = call.arg(1).amount()? as usize;
    let options = call.table_arg(2, &tables::GENERAL_DEAL)?;
    let mut destinations = Vec::new();
    if options.has("players") {
        for seat in options.get("players").players()?.into_iter().unique() {
            let pile = GeneralPileKey::of(seat, game_pile.name);
            destinations.push(destination(call, pile, &options)?);
        }
    } else {
        destinations.push(destination(call, game_pile, &options)?);
    }
    check_room(call, destinations.len())?;
    let test = options.get("where").optional(Input::handler)?;
    let fits = |general| passes(call, test, &[general_arg(call, general)]);
    call.game.deal_generals(&destinations, count, fits);
    ok(())
}

fn pick_generals(call: &Call) -> MemberResult {
    let options = call.table_arg(1, &tables::GENERAL_PICK)?;
    let mut picks = Vec::new();
    for player in call.arg(0).players()?.into_iter().unique() {
        picks.push(read_pick(call, player, &options)?);
    }
    if !picks.iter().map(|pick| pick.from.holder).all_unique() {
        let message = text!(
            "two of these picks are from the same pile",
            "其中有两次选将来自同一个武将堆"
        );
        let help = text!("make them one after the other", "请让它们依次进行");
        return Err(LuaCallError::new(message).help(help));
    }
    check_room(call, picks.len())?;
    let test = options.get("where").optional(Input::handler)?;
    let fits = |general, player| {
        passes(
            call,
            test,
            &[general_arg(call, general), Arg::Player(player)],
        )
    };
    ok(Value::list(call.game.pick_generals(&picks, &fits)?))
}

fn read_pick(call: &Call, player: Seat, options: &Fields) -> Result<GeneralPick> {
    let by = options.get("by");
    let picker = for_player(call, by, Some(player))?;
    let picker = by.with_value(&picker).optional(Input::player)?;
    let picker = picker.unwrap_or(player);
    let to = match options.get("to").optional(Input::term)? {
        Some(name) => GeneralPileKey::of(player, name),
        None => GeneralPileKey::starting(player),
    };
    Ok(GeneralPick {
        player,
        picker,
        from: source_pile(call, picker, options)?,
        to: destination(call, to, options)?,
        is_secret: options.get("secret").flag()?,
        prompt: options.get("prompt").optional(Input::term)?,
    })
}

/// A pile that was never dealt is refused, or a misspelt name would give random generals.
fn source_pile(call: &Call, picker: Seat, options: &Fields) -> Result<GeneralPileKey> {
    options.refuse_both("from", "from_game")?;
    let pile = match options.get("from_game").optional(Input::term)? {
        Some(name) => GeneralPileKey { holder: None, name },
        None => GeneralPileKey::of(picker, options.get("from").term()?),
    };
    let state = call.game.state();
    if state.general_pile(pile).is_some() || pile.is_reserves() {
        return Ok(pile);
    }
    let name = pile.name.bare();
    let message = match pile.holder {
        Some(_) => text!(
            "the picker has no pile of generals called `{name}`",
            "选将的角色没有名为 `{name}` 的武将堆"
        ),
        None => text!(
            "the game has no pile of generals called `{name}`",
            "场上没有名为 `{name}` 的武将堆"
        ),
    };
    let keys = state.general_piles.iter().map(|other| other.key);
    let known = keys.filter(|key| key.holder == pile.holder);
    let suggestion = did_you_mean(name.as_str(), known.map(|key| key.name.bare().as_str()));
    let advice = text!(
        "deal it first; `from` is a player's pile, and `from_game` the game's",
        "请先发放武将；`from` 是角色的武将堆，`from_game` 是场上的"
    );
    let help = suggestion.unwrap_or(advice);
    Err(LuaCallError::new(message).help(help).word(name))
}

fn destination(call: &Call, pile: GeneralPileKey, options: &Fields) -> Result<GeneralDestination> {
    let visible = options.get("visible");
    let viewers = for_player(call, visible, pile.holder)?;
    Ok(GeneralDestination {
        pile,
        viewers: visible.with_value(&viewers).viewers()?,
        keep: options.get("keep").flag()?,
    })
}

/// The value of a key that may be a function of a player.
fn for_player(call: &Call, key: Input, player: Option<Seat>) -> Result<Value> {
    let Value::Function(handler) = *key.value else {
        return Ok(key.value.clone());
    };
    match player.zip(call.game.handler_context()) {
        Some((player, context)) => Ok(call.game.evaluate(context, handler, &[Arg::Player(player)])),
        None => Err(key.must_be(text!(
            "true or some players for a pile of the game's",
            "true 或若干角色（这是场上的武将堆）"
        ))),
    }
}

fn general_arg(call: &Call, id: Name) -> Arg<'static> {
    let pack = call.pack;
    Arg::Id { id, pack }
}

fn passes(call: &Call, test: Option<Handler>, args: &[Arg]) -> bool {
    let context = call.game.handler_context();
    context.is_none_or(|context| call.game.passes(context, test, args))
}

/// Stops a script that would fill the game with piles, or with copies of generals. Dealing and
/// picking look through all of those and the pool, which costs the script steps.
fn check_room(call: &Call, more: usize) -> Result<()> {
    let limit = limits::PILED_GENERALS;
    let state = call.game.state();
    let used = state.general_piles.len() + state.piled_generals().count();
    call.game
        .spend_steps((used + state.general_pool.len()) as u64);
    if used + more <= limit {
        return Ok(());
    }
    let message = text!(
        "a game may have {limit} piles of generals and generals in them",
        "一局游戏的武将堆及其中的武将合计最多 {limit} 个"
    );
    Err(LuaCallError::new(message).fatal())
}
