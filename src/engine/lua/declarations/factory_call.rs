//! A script's call to a factory, kept so that its arguments can be read later.

use crate::base::Name;
use crate::base::source::Location;
use crate::engine::lua::factories::Factory;
use crate::engine::lua::input::{Input, Scope};
use crate::engine::state::Value;

pub struct FactoryCall {
    pub factory: Factory,
    pub args: Vec<Value>,
    /// The pack of the script that made the call.
    pub pack: Name,
    pub location: Location,
}

impl FactoryCall {
    pub fn arg<'a>(&'a self, scope: Scope<'a>, index: usize, name: &'static str) -> Input<'a> {
        Input::argument(scope, &self.args, index, name)
    }
}
