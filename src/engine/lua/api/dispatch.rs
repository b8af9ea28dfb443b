//! What happens when a script reads, calls or assigns a member of one of the engine's objects.

use std::rc::Rc;

use mlua::{LightUserData, MultiValue};
use smallvec::SmallVec;

use super::call::{Call, This};
use super::misuse::{
    may_not_act, needs_colon, not_a_list, not_assignable, too_many_arguments, wrong_timing,
};
use super::{Access, Class, Member, MemberOutput};
use crate::base::Name;
use crate::engine::lua::errors::{LuaCallError, Result};
use crate::engine::lua::handle::{Handle, Temporary};
use crate::engine::lua::machine::MachineCore;
use crate::engine::lua::marshal::Functions;
use crate::engine::lua::metering::STEPS_PER_ENGINE_CALL;
use crate::engine::lua::sandbox::{binding, out_of_steps};
use crate::engine::rules::Game;
use crate::engine::state::{Card, Event, Timing, Value};

pub(in crate::engine::lua) fn running_pack(game: &Game) -> Name {
    game.frame()
        .map_or(name!(""), |frame| game.book.script(frame.script).pack)
}

pub(in crate::engine::lua) fn check_may_act(game: &Game, name: &str) -> Result<()> {
    let Some(frame) = game.frame().filter(|frame| !frame.read_only) else {
        return Err(may_not_act(name));
    };
    game.proceed()?;
    if game.is_broken(frame.script) || !game.spend_steps(1) {
        Err(out_of_steps())
    } else {
        Ok(())
    }
}

impl MachineCore {
    fn this(&self, game: &Game, handle: Handle) -> Result<(This, &'static Class)> {
        self.check_fresh(game, handle)?;
        let this = match handle {
            Handle::Player(seat) => This::Player(seat),
            Handle::Card(card) => This::Card(card),
            Handle::Event(event) => This::Event(event),
            Handle::Temporary(index) => This::Temporary(self.temporaries.borrow()[index].clone()),
            Handle::Game | Handle::Script(_) | Handle::Params(_) => This::Game,
        };
        let class = Class::of(game, &this);
        Ok((this, class))
    }

    fn run(
        &self,
        game: &Game,
        member: &'static Member,
        this: This,
        args: &[Value],
    ) -> Result<mlua::Value> {
        game.spend_steps(STEPS_PER_ENGINE_CALL);
        let pack = running_pack(game);
        match (member.run)(&Call {
            game,
            this,
            args,
            member,
            pack,
        })? {
            MemberOutput::Value(value) => self.write_value(value, pack, Some(&game.book)),
            MemberOutput::Choice(seat, choice) => {
                Ok(self.temporary(Temporary::Choice(seat, choice)))
            }
        }
    }

    fn call_method(&self, member: &'static Member, mut args: MultiValue) -> Result<mlua::Value> {
        let game = self.game()?;
        let Some(mlua::Value::LightUserData(bits)) = args.pop_front() else {
            return Err(needs_colon(member.name));
        };
        let (this, class) = self.this(&game, bits.into())?;
        if !class.has(member) {
            return Err(needs_colon(member.name));
        }
        let is_extra = |index: usize| {
            member
                .signature
                .get(index)
                .is_none_or(|param| param.name.is_empty())
        };
        if args
            .iter()
            .enumerate()
            .any(|(index, arg)| is_extra(index) && !arg.is_nil())
        {
            return Err(too_many_arguments(member));
        }
        if member.access != Access::Query {
            check_may_act(&game, member.name)?;
        }
        if let (Access::Verb(timings), This::Event(event)) = (member.access, &this) {
            game.event(*event, |event| check_timing(member.name, timings, event))?;
        }
        member.check_required(|index| args.get(index).is_some_and(|arg| !arg.is_nil()))?;
        let args: SmallVec<[Value; 3]> = args
            .iter()
            .map(|arg| self.read_value(arg, Functions::Temporary))
            .collect::<Result<_>>()?;
        self.run(&game, member, this, &args)
    }
}

fn check_timing(name: &str, timings: &[Timing], event: &Event) -> Result<()> {
    if !event.finished
        && (timings.is_empty()
            || event
                .reached
                .last()
                .is_some_and(|now| timings.contains(now)))
    {
        return Ok(());
    }
    Err(wrong_timing(name, timings))
}

pub(in crate::engine::lua) fn index(
    host: &Rc<MachineCore>,
    (bits, key): (LightUserData, mlua::Value),
) -> Result<mlua::Value> {
    let mlua::Value::String(key) = key else {
        return Err(not_a_list());
    };
    let key = host.name(&key)?;
    let handle = match Handle::from(bits) {
        Handle::Script(script) => return host.index_script(script, key),
        Handle::Params(script) => return host.index_params(script, key),
        handle => handle,
    };
    let game = host.game()?;
    let (this, class) = host.this(&game, handle)?;
    let Some(member) = class.member(key) else {
        return Err(class.unknown_member(key));
    };
    if member.access == Access::Field {
        return host.run(&game, member, this, &[]);
    }
    if let Some(method) = host
        .caches
        .methods
        .borrow()
        .get(&std::ptr::from_ref(member))
    {
        return Ok(mlua::Value::Function(method.clone()));
    }
    let method = binding(host, move |host, args| host.call_method(member, args))?;
    host.caches
        .methods
        .borrow_mut()
        .insert(member, method.clone());
    Ok(mlua::Value::Function(method))
}

/// The items of a list whose `is` accepts a pattern, in one crossing rather than two for each item.
pub(in crate::engine::lua) fn matching(
    host: &Rc<MachineCore>,
    (list, test): (mlua::Value, mlua::Value),
) -> Result<mlua::Value> {
    let game = host.game()?;
    let (list, args) = (
        host.read_value(&list, Functions::Temporary)?,
        [host.read_value(&test, Functions::Temporary)?],
    );
    game.spend_steps(list.items().len() as u64);
    let (pack, mut kept) = (running_pack(&game), Vec::new());
    for item in list.items() {
        let this = match item {
            Value::Player(seat) => This::Player(*seat),
            Value::Card(card) => This::Card(*card),
            Value::Played(card) => This::Temporary(Temporary::Played((**card).clone())),
            _ => This::Game,
        };
        let member = Class::of(&game, &this).member(name!("is")).ok_or_else(|| {
            LuaCallError::new(text!(
                "only cards and players fit patterns; pass a function",
                "只有牌和角色能用匹配条件；请传入函数"
            ))
        })?;
        if let MemberOutput::Value(Value::Bool(true)) = (member.run)(&Call {
            game: &game,
            this,
            args: &args,
            member,
            pack,
        })? {
            kept.push(item.clone());
        }
    }
    host.write_value(Value::List(kept), pack, Some(&game.book))
}

pub(in crate::engine::lua) fn assign(
    _: &Rc<MachineCore>,
    (_, key): (LightUserData, String),
) -> Result<()> {
    Err(not_assignable(&key))
}

/// What `tostring` and `print` make of an object.
pub(in crate::engine::lua) fn describe(
    host: &Rc<MachineCore>,
    bits: LightUserData,
) -> Result<String> {
    if let Handle::Script(script) | Handle::Params(script) = bits.into() {
        return Ok(host.with_script(script, |script| script.id.bare().to_string()));
    }
    let game = host.game()?;
    let card = |card: &Card| {
        format!("{} {}", card.kind.bare(), card.face().corner())
            .trim_end()
            .to_string()
    };
    Ok(match host.this(&game, bits.into())? {
        (This::Player(seat), _) => format!("player {}", seat.0 + 1),
        (This::Card(id), _) => card(&game.card(id)),
        (This::Temporary(Temporary::Played(played)), _) => card(&played),
        (_, class) => class.name.to_string(),
    })
}
