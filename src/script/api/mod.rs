//! The objects that handlers work with. Each member is listed once, with its types, its description and its code, and
//! the bindings, the editor stubs and the reference are all made from these lists.

mod call;
mod card;
mod card_events;
mod classes;
mod events;
mod game;
mod notes;
mod player;
mod player_actions;
mod player_cards;
mod questions;

use std::rc::Rc;

use mlua::{LightUserData, MultiValue};
use smallvec::SmallVec;

pub use call::{LASTS, SHARED_PLACES};
pub use classes::{CLASSES, Class};

use super::errors::{Error, Result};
use super::handle::{Handle, Temporary};
use super::machine::Host;
use super::marshal::Functions;
use super::sandbox::{binding, out_of_steps};
use crate::rules::{Choice, Game};
use crate::state::{Card, Event, Timing, Value};
use crate::table::{Keyword, Name, Seat};
use call::{Call, This};

const MOST_PARAMS: usize = 6;

pub struct Member {
    pub name: &'static str,
    pub access: Access,
    /// As LuaLS writes them: `name: type, optional?: type`.
    pub params: &'static str,
    pub returns: &'static str,
    pub doc: &'static str,
    signature: [Param; MOST_PARAMS],
    run: Run,
}

#[derive(Clone, Copy)]
struct Param {
    /// Empty past the last one.
    name: Words,
    is_required: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Access {
    Field,
    /// A method that changes nothing, so conditions and modifiers may call it.
    Query,
    Action,
    /// Changes its event, which must be in flight and, if any are listed, at one of these timings.
    Verb(&'static [Timing]),
}

enum Output {
    Value(Value),
    Choice(Seat, Choice),
}

type Run = fn(&Call) -> Result<Output>;
type Words = &'static str;

fn ok(value: impl Into<Value>) -> Result<Output> {
    Ok(Output::Value(value.into()))
}

/// Reads `name: type, optional?: type` at compile time, since every call needs it.
const fn signature(mut params: Words) -> [Param; MOST_PARAMS] {
    const fn span_until(words: Words, one: u8, other: u8) -> usize {
        let mut length = 0;
        while length < words.len() && words.as_bytes()[length] != one && words.as_bytes()[length] != other {
            length += 1;
        }
        length
    }
    let (mut signature, mut index) = ([Param { name: "", is_required: false }; MOST_PARAMS], 0);
    while !params.is_empty() {
        let (param, rest) = params.split_at(span_until(params, b',', b','));
        let (name, typed) = param.split_at(span_until(param, b'?', b':'));
        signature[index] = Param { name, is_required: !matches!(typed.as_bytes(), [b'?', ..] | [.., b'?'] | b": any") };
        params = if rest.is_empty() { rest } else { rest.split_at(", ".len()).1 };
        index += 1;
    }
    signature
}

const fn member(name: Words, access: Access, params: Words, returns: Words, doc: Words, run: Run) -> Member {
    Member { name, access, params, signature: signature(params), returns, doc, run }
}

const fn field(name: Words, returns: Words, doc: Words, run: Run) -> Member {
    member(name, Access::Field, "", returns, doc, run)
}

const fn query(name: Words, params: Words, returns: Words, doc: Words, run: Run) -> Member {
    member(name, Access::Query, params, returns, doc, run)
}

const fn action(name: Words, params: Words, returns: Words, doc: Words, run: Run) -> Member {
    member(name, Access::Action, params, returns, doc, run)
}

const fn verb(name: Words, params: Words, returns: Words, timings: &'static [Timing], doc: Words, run: Run) -> Member {
    member(name, Access::Verb(timings), params, returns, doc, run)
}

impl Member {
    /// Each parameter as `name: type` or `name?: type`.
    pub fn params(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.params.split(", ").filter(|param| !param.is_empty())
    }

    /// Refuses nil where the signature doesn't allow it, since it would pass for false or for an empty list.
    pub fn check_required(&self, is_given: impl Fn(usize) -> bool) -> Result<()> {
        let mut signature = self.signature.iter().enumerate();
        let Some((_, Param { name: missing, .. })) = signature.find(|(at, param)| param.is_required && !is_given(*at))
        else {
            return Ok(());
        };
        let Member { name, params, .. } = self;
        let message = text!(
            "`{missing}` is missing or nil in `{name}({params})`",
            "`{name}({params})` 的 `{missing}` 缺失或为 nil"
        );
        Err(Error::new(message).word(name))
    }
}

pub(super) fn running_pack(game: &Game) -> Name {
    game.frame().map_or(name!(""), |frame| game.book.script(frame.script).pack)
}

pub fn needs_colon(method: &str) -> Error {
    Error::new(text!(
        "`{method}` is a method: write `:{method}(...)`, with a colon",
        "`{method}` 是方法：请用冒号写作 `:{method}(...)`"
    ))
    .word(method)
}

pub fn may_not_act(name: &str) -> Error {
    Error::new(text!(
        "`{name}` changes the game, which a condition or modifier may not do",
        "`{name}` 会改变游戏状态，条件和修正函数不能这样做"
    ))
    .help(text!("move it into `run`", "请把它移到 `run` 中"))
    .word(name)
}

pub fn too_many_arguments(Member { name, params, .. }: &Member) -> Error {
    Error::new(text!("too many arguments for `{name}({params})`", "`{name}({params})` 的参数过多")).word(name)
}

pub fn not_a_list() -> Error {
    Error::new(text!("this is one object, not a list", "这是单个对象，不是列表"))
}

pub(super) fn check_may_act(game: &Game, name: &str) -> Result<()> {
    let Some(frame) = game.frame().filter(|frame| !frame.read_only) else { return Err(may_not_act(name)) };
    game.proceed()?;
    if game.is_broken(frame.script) || !game.spend_steps(1) { Err(out_of_steps()) } else { Ok(()) }
}

impl Host {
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

    fn run(&self, game: &Game, member: &'static Member, this: This, args: &[Value]) -> Result<mlua::Value> {
        game.spend_steps(super::metering::STEPS_PER_ENGINE_CALL);
        let pack = running_pack(game);
        match (member.run)(&Call { game, this, args, member, pack })? {
            Output::Value(value) => self.write_value(value, pack, Some(&game.book)),
            Output::Choice(seat, choice) => Ok(self.temporary(Temporary::Choice(seat, choice))),
        }
    }

    fn call_method(&self, member: &'static Member, mut args: MultiValue) -> Result<mlua::Value> {
        let game = self.game()?;
        let Some(mlua::Value::LightUserData(bits)) = args.pop_front() else { return Err(needs_colon(member.name)) };
        let (this, class) = self.this(&game, bits.into())?;
        if !class.has(member) {
            return Err(needs_colon(member.name));
        }
        let is_extra = |index: usize| member.signature.get(index).is_none_or(|param| param.name.is_empty());
        if args.iter().enumerate().any(|(index, arg)| is_extra(index) && !arg.is_nil()) {
            return Err(too_many_arguments(member));
        }
        if member.access != Access::Query {
            check_may_act(&game, member.name)?;
        }
        if let (Access::Verb(timings), This::Event(event)) = (member.access, &this) {
            game.event(*event, |event| check_timing(member.name, timings, event))?;
        }
        member.check_required(|index| args.get(index).is_some_and(|arg| !arg.is_nil()))?;
        let args: SmallVec<[Value; 3]> =
            args.iter().map(|arg| self.read_value(arg, Functions::Temporary)).collect::<Result<_>>()?;
        self.run(&game, member, this, &args)
    }
}

fn check_timing(name: &str, timings: &[Timing], event: &Event) -> Result<()> {
    if !event.finished && (timings.is_empty() || event.reached.last().is_some_and(|now| timings.contains(now))) {
        return Ok(());
    }
    Err(wrong_timing(name, timings))
}

pub fn wrong_timing(name: &str, timings: &[Timing]) -> Error {
    let words = timings.iter().map(|timing| format!("`{}`", timing.word())).collect::<Vec<_>>().join(", ");
    let help = (!timings.is_empty()).then(|| text!("it works at {words}", "它只在这些时机有效：{words}"));
    Error::new(text!("`{name}` can't change this event at this point", "此时 `{name}` 已不能改变该事件"))
        .help(help)
        .word(name)
}

pub(super) fn index(host: &Rc<Host>, (bits, key): (LightUserData, mlua::Value)) -> Result<mlua::Value> {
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
    if let Some(method) = host.caches.methods.borrow().get(&std::ptr::from_ref(member)) {
        return Ok(mlua::Value::Function(method.clone()));
    }
    let method = binding(host, move |host, args| host.call_method(member, args))?;
    host.caches.methods.borrow_mut().insert(member, method.clone());
    Ok(mlua::Value::Function(method))
}

/// The items of a list whose `is` accepts a pattern, in one crossing rather than two for each item.
pub(super) fn matching(host: &Rc<Host>, (list, test): (mlua::Value, mlua::Value)) -> Result<mlua::Value> {
    let game = host.game()?;
    let (list, args) = (host.read_value(&list, Functions::Temporary)?, [host.read_value(&test, Functions::Temporary)?]);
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
            Error::new(text!(
                "only cards and players fit patterns; pass a function",
                "只有牌和角色能用匹配条件；请传入函数"
            ))
        })?;
        if let Output::Value(Value::Bool(true)) = (member.run)(&Call { game: &game, this, args: &args, member, pack })?
        {
            kept.push(item.clone());
        }
    }
    host.write_value(Value::List(kept), pack, Some(&game.book))
}

pub(super) fn assign(_: &Rc<Host>, (_, key): (LightUserData, String)) -> Result<()> {
    Err(not_assignable(&key))
}

pub fn not_assignable(key: &str) -> Error {
    let help = text!(
        "change the game with methods such as `damage:add(1)`, and keep values with `remember`",
        "请用 `damage:add(1)` 之类的方法改变游戏，用 `remember` 保存值"
    );
    Error::new(text!("`{key}` can't be assigned to", "不能给 `{key}` 赋值")).help(help).word(key)
}

/// What `tostring` and `print` make of an object.
pub(super) fn describe(host: &Rc<Host>, bits: LightUserData) -> Result<String> {
    if let Handle::Script(script) | Handle::Params(script) = bits.into() {
        return Ok(host.with_script(script, |script| script.id.bare().to_string()));
    }
    let game = host.game()?;
    let card = |card: &Card| format!("{} {}", card.kind.bare(), card.face().corner()).trim_end().to_string();
    Ok(match host.this(&game, bits.into())? {
        (This::Player(seat), _) => format!("player {}", seat.0 + 1),
        (This::Card(id), _) => card(&game.card(id)),
        (This::Temporary(Temporary::Played(played)), _) => card(&played),
        (_, class) => class.name.to_string(),
    })
}
