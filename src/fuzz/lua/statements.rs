//! Random functions, and the statements and calls in them.

use super::generator::{LuaVariable, ScriptGenerator, find_class};
use crate::engine::lua::api::{Access, CLASSES, Class, Member};
use crate::engine::lua::vocabulary;
use crate::engine::state::Timing;
use crate::fuzz::random_ext::RandomExt;

/// These are called less often than the rest, or they would end most games before anything else
/// was tried.
const GAME_ENDING_MEMBERS: [&str; 2] = ["end_game", "die"];

// How likely each kind of member is to be called.
const READ_WEIGHT: usize = 1;
const ACTION_WEIGHT: usize = 3;
/// For a method of an event that is allowed at the trigger's timing.
const EVENT_ACTION_WEIGHT: usize = 4;
/// For an action that returns an event. These lead to the rarer timings.
const NEW_EVENT_WEIGHT: usize = 10;
/// For an action that takes a named effect, in the few scripts that have one.
const NAMED_EFFECT_WEIGHT: usize = 20;
/// It favours a class's own members over those that it shares with others.
const OWN_MEMBER_FACTOR: usize = 3;

/// Whether a statement may change the game.
#[derive(Clone, Copy, PartialEq)]
enum SideEffects {
    Allowed,
    Avoided,
}

struct GeneratedCall {
    /// What the script prints if the call succeeds.
    name: &'static str,
    code: String,
    returns: &'static str,
}

impl ScriptGenerator<'_> {
    /// A function for the key or parameter `name`, whose type is like `fun(a: A, b: B): C`.
    pub fn function(&mut self, name: &str, lua_type: &str) -> String {
        let signature = lua_type.strip_prefix("fun(").unwrap();
        let (params, after_params) = signature.split_once(')').unwrap();
        let returns = after_params.strip_prefix(": ");

        let outer_variable_count = self.variables.len();
        let outer_expression_depth = self.expression_depth;
        self.expression_depth = 0;
        self.function_depth += 1;

        let param_names = self.declare_params(params);
        let body = match returns {
            Some(returns) => self.condition_body(name, returns),
            None => self.handler_body(),
        };

        self.function_depth -= 1;
        self.expression_depth = outer_expression_depth;
        self.variables.truncate(outer_variable_count);
        format!("function({})\n{body}end", param_names.join(", "))
    }

    /// Brings the parameters of a function's type into scope, and returns their names.
    fn declare_params<'p>(&mut self, params: &'p str) -> Vec<&'p str> {
        let mut names = Vec::new();
        for param in params.split(", ") {
            let Some((name, mut lua_type)) = param.split_once(": ") else {
                continue;
            };
            // `EVENT` stands for the class of the event that the trigger's timing has.
            if lua_type == "EVENT"
                && let Some(timing) = self.timing
            {
                lua_type = Class::of_event(timing.event_kind()).name;
            }
            self.declare_variable(name, lua_type);
            names.push(name);
        }
        names
    }

    /// The body of a function that returns nothing. It is shorter the deeper it is nested.
    fn handler_body(&mut self) -> String {
        let mut body = String::new();
        for _ in 0..self.random.between(3, 10) / self.function_depth {
            body += &self.statement_line(SideEffects::Allowed);
        }
        body
    }

    /// The body of a function that returns something. Such a function should only read, and here
    /// it mostly does.
    fn condition_body(&mut self, name: &str, returns: &str) -> String {
        let mut body = String::new();
        for _ in 0..self.random.between(0, 1) / self.function_depth {
            let side_effects = if self.random.one_in(4) {
                SideEffects::Allowed
            } else {
                SideEffects::Avoided
            };
            body += &self.statement_line(side_effects);
        }
        // A condition mostly holds, so that what it guards gets to run.
        let is_condition = returns == "any" && name != "value";
        let result = if is_condition && !self.random.one_in(4) {
            "true".into()
        } else {
            self.value(name, returns)
        };
        format!("{body}return {result} ")
    }

    fn statement_line(&mut self, side_effects: SideEffects) -> String {
        let indent = "  ".repeat(self.function_depth);
        format!("{indent}{}\n", self.statement(side_effects))
    }

    fn statement(&mut self, side_effects: SideEffects) -> String {
        let objects = self.object_variables();
        let roll = self.random.below(18);
        let variable = self.random.pick(&objects);
        // A roll that needs a variable when there is none calls a member of a player instead.
        let call = match (roll, variable) {
            (0, Some(variable)) if side_effects == SideEffects::Allowed => {
                return keep_for_later(variable);
            }
            (1, _) => GeneratedCall {
                name: "library",
                code: self.library_call(),
                returns: "any",
            },
            (2..8, Some(variable)) => {
                let class = find_class(&variable.lua_type).unwrap();
                let member = self.pick_member(class, side_effects);
                self.member_call(&variable.name, member)
            }
            (8, _) => {
                let class = self.random.pick(&CLASSES).unwrap();
                self.call_on_any(class.name, side_effects)
            }
            (9..12, _) => self.call_on_any("Game", side_effects),
            (16, Some(variable)) => return read_every_field(&variable.lua_type, &variable.name),
            (17, _) => {
                let class_name = self.random.one_of(&["Game", "Card"]);
                return read_every_field(class_name, &self.object(class_name));
            }
            _ => self.call_on_any("Player", side_effects),
        };
        self.assign_to_new_variable(call)
    }

    /// The variables that hold objects. Events are listed again, to make them more likely.
    fn object_variables(&self) -> Vec<LuaVariable> {
        let mut objects = self.variables.clone();
        objects.retain(|variable| find_class(&variable.lua_type).is_some());
        let mut events = objects.clone();
        events.retain(|variable| variable.lua_type.ends_with("Event"));
        objects.extend(events.into_iter().cycle().take(2));
        objects
    }

    fn assign_to_new_variable(&mut self, call: GeneratedCall) -> String {
        let GeneratedCall {
            name,
            code,
            returns,
        } = call;
        let variable = format!("v{}", self.variables.len());
        self.declare_variable(&variable, returns.trim_end_matches('?'));
        // An error that isn't caught stops the script for good, so nearly all are caught.
        if self.random.one_in(40) {
            format!("local {variable} = {code}")
        } else {
            format!("local {variable} = try({name:?}, function() return {code} end)")
        }
    }

    /// Calls some member of some object of the class.
    fn call_on_any(&mut self, class_name: &str, side_effects: SideEffects) -> GeneratedCall {
        let member = self.pick_member(find_class(class_name).unwrap(), side_effects);
        let object = self.object(class_name);
        self.member_call(&object, member)
    }

    fn member_call(&mut self, object: &str, member: &Member) -> GeneratedCall {
        GeneratedCall {
            name: member.name,
            code: self.member_access(object, member),
            returns: member.returns,
        }
    }

    /// Reads a field, or calls a method with random arguments.
    pub fn member_access(&mut self, object: &str, member: &Member) -> String {
        if member.access == Access::Field {
            return format!("({object}).{}", member.name);
        }
        let arguments = self.arguments(member.params());
        format!("({object}):{}({arguments})", member.name)
    }

    fn pick_member(&mut self, class: &Class, side_effects: SideEffects) -> &'static Member {
        let mut candidates = Vec::new();
        for member in class.members() {
            if GAME_ENDING_MEMBERS.contains(&member.name) && !self.random.one_in(4) {
                continue;
            }
            let mut weight = self.member_weight(member, side_effects);
            if is_own_member(class, member) {
                weight *= OWN_MEMBER_FACTOR;
            }
            candidates.extend(std::iter::repeat_n(member, weight));
        }
        self.random.one_of(&candidates)
    }

    fn member_weight(&self, member: &Member, side_effects: SideEffects) -> usize {
        let takes_effect = member
            .params()
            .any(|param| param.lua_type.starts_with("Skill"));
        match member.access {
            Access::Field | Access::Query => READ_WEIGHT,
            _ if side_effects == SideEffects::Avoided => 0,
            Access::EventAction(timings) if self.is_at_one_of(timings) => EVENT_ACTION_WEIGHT,
            _ if takes_effect && self.has_variable("Skill") => NAMED_EFFECT_WEIGHT,
            _ if member.returns.contains("Event") => NEW_EVENT_WEIGHT,
            _ => ACTION_WEIGHT,
        }
    }

    /// An empty list stands for any timing.
    fn is_at_one_of(&self, timings: &[Timing]) -> bool {
        timings.is_empty() || self.timing.is_some_and(|timing| timings.contains(&timing))
    }

    /// Calls a method of a list, or a function of Lua's own.
    fn library_call(&mut self) -> String {
        let arguments: Vec<String> = (0..self.random.between(0, 3))
            .map(|_| self.value("", "any"))
            .collect();
        let global = self.random.one_of(vocabulary::LUA_GLOBALS);
        if self.random.one_in(2) {
            return self.list_method_call();
        }
        let function = match vocabulary::library_members(global) {
            Some(functions) => format!("{global}.{}", self.random.one_of(functions)),
            None => global.into(),
        };
        format!("{function}({})", arguments.join(", "))
    }

    fn list_method_call(&mut self) -> String {
        let item_type = self.random.one_of(&["Card", "Player"]);
        let list = self.object(&format!("List<{item_type}>"));
        let method = self.random.one_of(&vocabulary::list_methods());
        let argument = self.value("", "Pattern|fun(item: any): any|any");
        format!("({list}):{method}({argument})")
    }
}

/// A class's first group holds its own members. All of a player's groups are its own, so none of
/// them is favoured.
fn is_own_member(class: &Class, member: &Member) -> bool {
    let (_, first_group) = class.groups[0];
    class.name != "Player" && first_group.iter().any(|own| own.name == member.name)
}

/// Stores an object under the name of its type, both in the game and in the script's own table.
fn keep_for_later(variable: &LuaVariable) -> String {
    let LuaVariable { name, lua_type } = variable;
    let can_be_remembered = lua_type != "Choice" && lua_type != "Query";
    let remembered = if can_be_remembered { name } else { "nil" };
    format!("game:remember({lua_type:?}, {remembered}) kept.{lua_type} = {name}")
}

fn read_every_field(class_name: &str, object: &str) -> String {
    let names: Vec<String> = find_class(class_name)
        .unwrap()
        .members()
        .filter(|member| member.access == Access::Field)
        .map(|field| format!("{:?}", field.name))
        .collect();
    let read = format!("try(field, function() return ({object})[field] end)");
    format!(
        "for _, field in ipairs({{ {} }}) do {read} end",
        names.join(", ")
    )
}
