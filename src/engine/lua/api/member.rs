//! One field or method: its signature, its description and its code.

use super::call::Call;
use crate::base::Seat;
use crate::engine::lua::errors::{LuaCallError, Result};
use crate::engine::rules::Selection;
use crate::engine::state::{Timing, Value};

const MOST_PARAMS: usize = 6;

pub struct Member {
    pub name: &'static str,
    pub access: Access,
    /// As LuaLS writes them: `name: type, optional?: type`.
    pub params: &'static str,
    pub returns: &'static str,
    pub doc: &'static str,
    pub(super) signature: [Param; MOST_PARAMS],
    pub(super) run: MemberFn,
}

#[derive(Clone, Copy)]
pub(super) struct Param {
    /// Empty past the last one.
    pub name: Words,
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

pub(super) enum MemberOutput {
    Value(Value),
    Choice(Seat, Selection),
}

type MemberFn = fn(&Call) -> Result<MemberOutput>;
type Words = &'static str;

pub(super) fn ok(value: impl Into<Value>) -> Result<MemberOutput> {
    Ok(MemberOutput::Value(value.into()))
}

/// Reads `name: type, optional?: type` at compile time, since every call needs it.
const fn signature(mut params: Words) -> [Param; MOST_PARAMS] {
    const fn span_until(words: Words, one: u8, other: u8) -> usize {
        let mut length = 0;
        while length < words.len()
            && words.as_bytes()[length] != one
            && words.as_bytes()[length] != other
        {
            length += 1;
        }
        length
    }
    let (mut signature, mut index) = (
        [Param {
            name: "",
            is_required: false,
        }; MOST_PARAMS],
        0,
    );
    while !params.is_empty() {
        let (param, rest) = params.split_at(span_until(params, b',', b','));
        let (name, typed) = param.split_at(span_until(param, b'?', b':'));
        signature[index] = Param {
            name,
            is_required: !matches!(typed.as_bytes(), [b'?', ..] | [.., b'?'] | b": any"),
        };
        params = if rest.is_empty() {
            rest
        } else {
            rest.split_at(", ".len()).1
        };
        index += 1;
    }
    signature
}

const fn member(
    name: Words,
    access: Access,
    params: Words,
    returns: Words,
    doc: Words,
    run: MemberFn,
) -> Member {
    Member {
        name,
        access,
        params,
        signature: signature(params),
        returns,
        doc,
        run,
    }
}

pub(super) const fn field(name: Words, returns: Words, doc: Words, run: MemberFn) -> Member {
    member(name, Access::Field, "", returns, doc, run)
}

pub(super) const fn query(
    name: Words,
    params: Words,
    returns: Words,
    doc: Words,
    run: MemberFn,
) -> Member {
    member(name, Access::Query, params, returns, doc, run)
}

pub(super) const fn action(
    name: Words,
    params: Words,
    returns: Words,
    doc: Words,
    run: MemberFn,
) -> Member {
    member(name, Access::Action, params, returns, doc, run)
}

pub(super) const fn verb(
    name: Words,
    params: Words,
    returns: Words,
    timings: &'static [Timing],
    doc: Words,
    run: MemberFn,
) -> Member {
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
        let Some((_, Param { name: missing, .. })) =
            signature.find(|(at, param)| param.is_required && !is_given(*at))
        else {
            return Ok(());
        };
        let Member { name, params, .. } = self;
        let message = text!(
            "`{missing}` is missing or nil in `{name}({params})`",
            "`{name}({params})` 的 `{missing}` 缺失或为 nil"
        );
        Err(LuaCallError::new(message).word(name))
    }
}
