//! What happens when a script reads, calls or assigns a member of one of the engine's objects.

use std::rc::Rc;

use mlua::{Function, LightUserData, MultiValue};
use smallvec::SmallVec;

use super::call::{Call, MemberOutput, This};
use super::class::Class;
use super::hidden_skills::prepare_for;
use super::member::{Access, Member};
use super::misuse::{
    may_not_act, needs_colon, not_a_list, not_assignable, too_many_arguments, wrong_timing,
};
use super::scripts::{index_params, index_script};
use crate::base::Name;
use crate::engine::lua::errors::{LuaCallError, Result};
use crate::engine::lua::limits::{STEPS_PER_ENGINE_CALL, WORK_PER_STEP};
use crate::engine::lua::runtime::{
    FunctionOwner, Handle, IdSpelling, MachineCore, Temporary, out_of_steps,
};
use crate::engine::rules::Game;
use crate::engine::state::{Card, Event, Timing, Value};

/// Nearly every method takes at most three arguments, which then need no allocation.
type ArgumentValues = SmallVec<[Value; 3]>;

/// `object.key`, which is a field's value or a method.
pub fn index(
    machine: &Rc<MachineCore>,
    (object, key): (LightUserData, mlua::Value),
) -> Result<mlua::Value> {
    let mlua::Value::String(key) = key else {
        return Err(not_a_list());
    };
    let key = machine.read_name(&key)?;
    let handle = match Handle::from(object) {
        Handle::Script(script) => return index_script(machine, script, key),
        Handle::Params(script) => return index_params(machine, script, key),
        handle => handle,
    };
    let game = machine.game()?;
    let this = find_object(machine, &game, handle)?;
    let class = Class::of(&game, &this);
    let Some(member) = class.member(key) else {
        return Err(class.unknown_member(key));
    };
    if member.access == Access::Field {
        run_member(machine, &game, member, this, &[])
    } else {
        game.spend_steps(1);
        method_function(machine, member).map(mlua::Value::Function)
    }
}

/// `object.key = value`, which is always refused.
pub fn assign(_: &Rc<MachineCore>, (_, key): (LightUserData, String)) -> Result<()> {
    Err(not_assignable(&key))
}

fn find_object(machine: &MachineCore, game: &Game, handle: Handle) -> Result<This> {
    machine.check_exists(game, handle)?;
    Ok(match handle {
        Handle::Player(seat) => This::Player(seat),
        Handle::Card(card) => This::Card(card),
        Handle::Event(event) => This::Event(event),
        Handle::Temporary(index) => This::Temporary(machine.temporaries.borrow()[index].clone()),
        Handle::Game | Handle::Script(_) | Handle::Params(_) => This::Game,
    })
}

/// The Lua function of a method. A machine makes it once, when a script first asks for it.
fn method_function(machine: &Rc<MachineCore>, member: &'static Member) -> Result<Function> {
    let cache = &machine.caches.methods;
    let address = std::ptr::from_ref(member).addr();
    if let Some(function) = cache.borrow().get(&address) {
        return Ok(function.clone());
    }
    let function = machine.bind(move |machine, args| call_method(machine, member, args))?;
    cache.borrow_mut().insert(address, function.clone());
    Ok(function)
}

/// `object:method(...)`. The object is the first of `args`.
fn call_method(
    machine: &MachineCore,
    member: &'static Member,
    mut args: MultiValue,
) -> Result<mlua::Value> {
    let game = machine.game()?;
    let Some(mlua::Value::LightUserData(object)) = args.pop_front() else {
        return Err(needs_colon(member.name));
    };
    let this = find_object(machine, &game, object.into())?;
    if !Class::of(&game, &this).has(member) {
        return Err(needs_colon(member.name));
    }
    let mut extra_args = args.iter().skip(member.param_list.len());
    if extra_args.any(|arg| !arg.is_nil()) {
        return Err(too_many_arguments(member));
    }
    if member.access != Access::Query {
        check_may_act(&game, member.name)?;
    }
    if let Access::EventAction(timings) = member.access
        && let This::Event(id) = this
        && !game.event(id, |event| is_in_flight_at(event, timings))
    {
        return Err(wrong_timing(member.name, timings));
    }
    member.check_required(|index| args.get(index).is_some_and(|arg| !arg.is_nil()))?;

    // There may be thousands of nils after the arguments.
    game.spend_steps((args.len() / WORK_PER_STEP) as u64);
    let mut values = ArgumentValues::new();
    for arg in &args {
        values.push(machine.read_value(arg, FunctionOwner::Handler)?);
    }
    run_member(machine, &game, member, this, &values)
}

/// Whether the event is in flight at one of these timings, or at any if none is listed.
fn is_in_flight_at(event: &Event, timings: &[Timing]) -> bool {
    if event.finished {
        return false;
    }
    let current = event.reached.last();
    timings.is_empty() || current.is_some_and(|timing| timings.contains(timing))
}

/// Refuses to let a condition or a modifier change the game, or any script once the game has
/// stopped or the script's steps are spent. `name` is the function that it calls.
pub fn check_may_act(game: &Game, name: &str) -> Result<()> {
    let context = match game.handler_context() {
        Some(context) if !context.read_only => context,
        _ => return Err(may_not_act(name)),
    };
    game.proceed()?;
    if game.is_broken(context.script) {
        return Err(out_of_steps());
    }
    let may_go_on = game.spend_steps(1);
    if may_go_on {
        Ok(())
    } else {
        Err(out_of_steps())
    }
}

/// The pack of the running handler.
pub fn running_pack(game: &Game) -> Name {
    match game.handler_context() {
        Some(context) => game.book.script(context.script).pack,
        None => name!(""),
    }
}

fn run_member(
    machine: &MachineCore,
    game: &Game,
    member: &'static Member,
    this: This,
    args: &[Value],
) -> Result<mlua::Value> {
    game.spend_steps(STEPS_PER_ENGINE_CALL);
    prepare_for(game, member, &this)?;
    let pack = running_pack(game);
    let call = Call {
        game,
        this,
        args,
        params: member.param_list,
        pack,
    };
    match (member.code)(&call)? {
        MemberOutput::Value(value) => {
            game.note_read(member.name, &value);
            machine.write_value(value, IdSpelling::ForPack(pack, &game.book))
        }
        MemberOutput::Selection(seat, selection) => {
            Ok(machine.add_temporary(Temporary::Selection(seat, selection)))
        }
    }
}

/// `list:filter(pattern)`: the items whose `is` accepts the pattern. Done here, it crosses from Lua
/// to Rust once, and not twice for each item.
pub fn filter_by_pattern(
    machine: &Rc<MachineCore>,
    (list, pattern): (mlua::Value, mlua::Value),
) -> Result<mlua::Value> {
    let game = machine.game()?;
    let list = machine.read_value(&list, FunctionOwner::Handler)?;
    let pattern = machine.read_value(&pattern, FunctionOwner::Handler)?;
    game.spend_steps(list.items().len() as u64);
    let pack = running_pack(&game);
    let mut kept = Vec::new();
    for item in list.items() {
        if fits_pattern(&game, pack, item, &pattern)? {
            kept.push(item.clone());
        }
    }
    machine.write_value(Value::List(kept), IdSpelling::ForPack(pack, &game.book))
}

fn fits_pattern(game: &Game, pack: Name, item: &Value, pattern: &Value) -> Result<bool> {
    let this = match item {
        Value::Player(seat) => This::Player(*seat),
        Value::Card(card) => This::Card(*card),
        Value::Played(card) => This::Temporary(Temporary::Played(Card::clone(card))),
        _ => return Err(has_no_patterns()),
    };
    let class = Class::of(game, &this);
    let is_method = class.member(name!("is")).ok_or_else(has_no_patterns)?;
    let call = Call {
        game,
        this,
        args: std::slice::from_ref(pattern),
        params: is_method.param_list,
        pack,
    };
    let output = (is_method.code)(&call)?;
    Ok(matches!(output, MemberOutput::Value(Value::Bool(true))))
}

fn has_no_patterns() -> LuaCallError {
    LuaCallError::new(text!(
        "only cards and players fit patterns; pass a function",
        "只有牌和角色能用匹配条件；请传入函数"
    ))
}

/// What `tostring` and `print` make of an object.
pub fn describe(machine: &Rc<MachineCore>, object: LightUserData) -> Result<String> {
    let handle = Handle::from(object);
    if let Handle::Script(script) | Handle::Params(script) = handle {
        return Ok(machine.with_script(script, |script| script.id.bare().to_string()));
    }
    let game = machine.game()?;
    Ok(match find_object(machine, &game, handle)? {
        This::Player(seat) => format!("player {}", seat.0 + 1),
        This::Card(id) => describe_card(&game.card(id)),
        This::Temporary(Temporary::Played(card)) => describe_card(&card),
        other => Class::of(&game, &other).name.to_string(),
    })
}

fn describe_card(card: &Card) -> String {
    let description = format!("{} {}", card.kind.bare(), card.face().corner());
    description.trim_end().to_string()
}
