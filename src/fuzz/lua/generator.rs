//! Writes random scripts from the engine's own lists of factories and members. This file has the
//! generator's state and a script's declarations; `statements`, `values` and `objects` have the
//! rest.

use crate::base::{Keyword, Random};
use crate::engine::lua::api::{CLASSES, Class};
use crate::engine::lua::factories::{Factory, FactoryDoc, METHODS, NAMESPACE};
use crate::engine::lua::signature::{Param, ParamKind};
use crate::engine::state::Timing;
use crate::fuzz::random_ext::RandomExt;

/// What a script prints for a call that raised an error. For any other it prints the member's name.
pub const REFUSED: &str = "refused";

/// Expressions that are nested deeper than this are kept simple, so that they come to an end.
pub const MAX_EXPRESSION_DEPTH: usize = 3;

const MAX_DECLARATIONS: usize = 5;
/// How many times more likely a trigger is than any other kind of declaration.
const TRIGGER_WEIGHT: usize = 7;

/// The start of every script. `kept` holds objects from one handler to the next.
const HELPERS: &str = r#"local kept = {}
local function try(name, call)
  local ok, result = pcall(call)
  print(ok and name or "refused")
  if ok then return result end
end
local function nth(list, n) return list and list[n % math.max(#list, 1) + 1] end
local function cycle() local list = {} list[1] = list return list end
"#;

#[derive(Clone)]
pub struct LuaVariable {
    pub name: String,
    pub lua_type: String,
}

pub struct ScriptGenerator<'a> {
    pub random: &'a mut Random,
    /// The variables in scope.
    pub variables: Vec<LuaVariable>,
    /// The timing of the trigger that is being written.
    pub timing: Option<Timing>,
    /// Whether the declaration gets no filter or selection, so that it runs often.
    pub is_unconditional: bool,
    /// How many functions enclose the code that is being written.
    pub function_depth: usize,
    /// How many expressions enclose it, within the innermost function.
    pub expression_depth: usize,
}

impl<'a> ScriptGenerator<'a> {
    pub fn new(random: &'a mut Random) -> ScriptGenerator<'a> {
        ScriptGenerator {
            random,
            variables: Vec::new(),
            timing: None,
            is_unconditional: false,
            function_depth: 0,
            expression_depth: 0,
        }
    }

    /// The pieces of a file: first a call of `sgs.FACTORY(id, ...)`, and then each declaration
    /// that adds an effect to its result.
    pub fn script(mut self, factory: &str, id: &str) -> Vec<String> {
        self.is_unconditional = self.random.one_in(2);
        let function = NAMESPACE.iter().find(|function| function.name == factory);
        let params_after_id = &function.unwrap().signature.params[1..];
        let spec = self.arguments(params_after_id);
        let mut pieces = vec![script_header(factory, id, &spec)];

        if self.random.one_in(3) {
            pieces.push("local named = script:effect(\"named\")\n".into());
            self.declare_variable("named", "Skill");
            pieces.push(self.declaration("named"));
        }
        if factory != "card" {
            for _ in 0..self.random.between(1, MAX_DECLARATIONS) {
                pieces.push(self.declaration("script"));
            }
        }
        pieces
    }

    /// A call of one of the methods of the script that `variable` holds.
    fn declaration(&mut self, variable: &str) -> String {
        let trigger = METHODS.iter().find(|method| is_trigger(method)).unwrap();
        let mut methods: Vec<&FactoryDoc> = METHODS.iter().collect();
        methods.extend([trigger; TRIGGER_WEIGHT - 1]);
        let method = self.random.one_of(&methods);

        self.timing = Some(self.random.one_of(Timing::ALL));
        self.is_unconditional = is_trigger(method) && !self.random.one_in(3);
        let arguments = self.arguments(method.signature.params);
        format!("{variable}:{}({arguments})\n", method.name)
    }

    pub fn arguments(&mut self, params: impl IntoIterator<Item = &'static Param>) -> String {
        let mut arguments = Vec::new();
        for param in params {
            if param.kind == ParamKind::Optional && self.random.one_in(3) {
                arguments.push("nil".into());
            } else {
                arguments.push(self.value(param.name, param.lua_type));
            }
        }
        arguments.join(", ")
    }

    /// Whether the code that is being written runs while the script loads, and not in a game.
    pub fn is_top_level(&self) -> bool {
        self.function_depth == 0
    }

    pub fn is_too_deep(&self) -> bool {
        self.expression_depth > MAX_EXPRESSION_DEPTH
    }

    pub fn declare_variable(&mut self, name: &str, lua_type: &str) {
        self.variables.push(LuaVariable {
            name: name.into(),
            lua_type: lua_type.into(),
        });
    }

    pub fn has_variable(&self, lua_type: &str) -> bool {
        self.variables
            .iter()
            .any(|variable| variable.lua_type == lua_type)
    }

    /// The name of a variable of this type, if one is in scope.
    pub fn pick_variable(&mut self, lua_type: &str) -> Option<String> {
        let candidates: Vec<&LuaVariable> = self
            .variables
            .iter()
            .filter(|variable| variable.lua_type == lua_type)
            .collect();
        let variable = self.random.pick(&candidates)?;
        Some(variable.name.clone())
    }
}

fn is_trigger(method: &FactoryDoc) -> bool {
    method.factory == Some(Factory::On)
}

pub fn find_class(name: &str) -> Option<&'static Class> {
    CLASSES.iter().find(|class| class.name == name)
}

/// The start of a file, up to the call that makes its script.
pub fn script_header(factory: &str, id: &str, spec: &str) -> String {
    format!("{HELPERS}local script = sgs.{factory}({id:?}, {spec})\n")
}
