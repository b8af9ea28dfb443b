//! One field or method of an object: its signature, its description and its code.
//!
//! An entry in a list of members starts with [`field`], [`query`], [`action`] or [`event_action`],
//! and ends with its code:
//!
//! ```text
//! action("recover")
//!     .params(params![optional("amount", "integer")])
//!     .returns("boolean")
//!     .doc("Recovers hp, 1 by default.")
//!     .code(recover),
//! ```
//!
//! Types are written as the Lua language server writes them. The code is a closure if it is a
//! one-line read, and otherwise a function below the list.

use super::call::{Call, MemberResult};
use crate::engine::lua::errors::{LuaCallError, Result};
use crate::engine::lua::signature::{Param, ParamKind, Signature};
use crate::engine::state::Timing;

pub struct Member {
    pub name: &'static str,
    pub access: Access,
    /// The parameters as text: `name: type, optional?: type`.
    pub params: &'static str,
    /// The type of the field or of the result. It is empty if there is no result.
    pub returns: &'static str,
    pub doc: &'static str,
    pub(super) param_list: &'static [Param],
    pub(super) code: fn(&Call) -> MemberResult,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Access {
    Field,
    /// A method that changes nothing, so conditions and modifiers may call it.
    Query,
    /// A method that changes the game or asks a player.
    Action,
    /// A method that changes its event. The event must be in flight and, if any timings are listed,
    /// at one of them.
    EventAction(&'static [Timing]),
}

impl Member {
    pub fn params(&self) -> impl Iterator<Item = &'static Param> + use<> {
        self.param_list.iter()
    }

    /// Refuses nil for a required parameter, since it would pass for false or for an empty list.
    /// `is_given` gets the index of an argument.
    pub fn check_required(&self, is_given: impl Fn(usize) -> bool) -> Result<()> {
        for (index, param) in self.params().enumerate() {
            if param.kind == ParamKind::Required && !is_given(index) {
                return Err(self.missing_argument(param.name));
            }
        }
        Ok(())
    }

    fn missing_argument(&self, missing: &str) -> LuaCallError {
        let Member { name, params, .. } = self;
        let message = text!(
            "`{missing}` is missing or nil in `{name}({params})`",
            "`{name}({params})` 的 `{missing}` 缺失或为 nil"
        );
        LuaCallError::new(message).word(name)
    }
}

/// For an [`event_action`] that works for as long as its event is in flight.
pub(super) const ANY_TIMING: &[Timing] = &[];

pub(super) const fn field(name: &'static str, lua_type: &'static str) -> MemberBuilder {
    MemberBuilder::new(name, Access::Field).returns(lua_type)
}

/// A method that changes nothing.
pub(super) const fn query(name: &'static str) -> MemberBuilder {
    MemberBuilder::new(name, Access::Query)
}

/// A method that changes the game or asks a player.
pub(super) const fn action(name: &'static str) -> MemberBuilder {
    MemberBuilder::new(name, Access::Action)
}

/// A method that changes its event, and may be called only at these timings.
pub(super) const fn event_action(name: &'static str, timings: &'static [Timing]) -> MemberBuilder {
    MemberBuilder::new(name, Access::EventAction(timings))
}

/// A member that has no code yet.
pub(super) struct MemberBuilder {
    name: &'static str,
    access: Access,
    signature: Signature,
    returns: &'static str,
    doc: &'static str,
}

impl MemberBuilder {
    const fn new(name: &'static str, access: Access) -> MemberBuilder {
        MemberBuilder {
            name,
            access,
            signature: Signature::EMPTY,
            returns: "",
            doc: "",
        }
    }

    pub const fn params(self, signature: Signature) -> MemberBuilder {
        MemberBuilder { signature, ..self }
    }

    pub const fn returns(self, returns: &'static str) -> MemberBuilder {
        MemberBuilder { returns, ..self }
    }

    pub const fn doc(self, doc: &'static str) -> MemberBuilder {
        MemberBuilder { doc, ..self }
    }

    pub const fn code(self, code: fn(&Call) -> MemberResult) -> Member {
        Member {
            name: self.name,
            access: self.access,
            params: self.signature.text,
            returns: self.returns,
            doc: self.doc,
            param_list: self.signature.params,
            code,
        }
    }
}
