//! Writes random scripts from the engine's own lists of factories and members.

use crate::base::{Keyword, Random};
use crate::engine::content::Content;
use crate::engine::lua::api::{Access, CLASSES, Class, Member};
use crate::engine::lua::{factories, vocabulary};
use crate::engine::state::Timing;
use crate::fuzz::Dice;

/// What a script prints for a call that raised an error. For any other it prints the member's name.
pub const REFUSED: &str = "refused";

const HELPERS: &str = r#"local kept = {}
local function try(name, call) local ok, result = pcall(call) print(ok and name or "refused") if ok then return result end end
local function nth(list, n) return list and list[n % math.max(#list, 1) + 1] end
local function cycle() local list = {} list[1] = list return list end
"#;

/// Called as often as the rest, these would end most games before anything else was tried.
const ENDINGS: [&str; 2] = ["end_game", "die"];

pub struct Author<'a> {
    pub(super) random: &'a mut Random,
    pub(super) content: &'a Content,
    /// The variables in scope, each with its type.
    pub(super) variables: Vec<(String, String)>,
    /// Of the trigger that is being written.
    pub(super) timing: Option<Timing>,
    /// The declaration has no filter or selection, so that it runs often.
    pub(super) is_plain: bool,
    /// Functions inside one another; 0 while a script loads.
    pub(super) handlers: usize,
    /// Expressions inside one another.
    pub(super) depth: usize,
}

impl<'a> Author<'a> {
    pub fn new(random: &'a mut Random, content: &'a Content) -> Author<'a> {
        Author {
            random,
            content,
            variables: Vec::new(),
            timing: None,
            is_plain: false,
            handlers: 0,
            depth: 0,
        }
    }

    /// The pieces of a file that calls `sgs.FACTORY(id, ...)` and adds effects to the result.
    pub fn script(&mut self, factory: &str, id: &str) -> Vec<String> {
        let params = factories::NAMESPACE
            .iter()
            .find(|function| function.name == factory)
            .unwrap()
            .params;
        (self.variables, self.timing, self.is_plain) = (Vec::new(), None, self.random.one_in(2));
        let mut pieces = vec![heading(
            factory,
            id,
            &self.arguments(params.split_once(", ").unwrap().1),
        )];
        if self.random.one_in(3) {
            pieces.push("local named = script:effect(\"named\")\n".into());
            self.variables.push(("named".into(), "Skill".into()));
            pieces.push(self.declaration("named"));
        }
        if factory != "card" {
            pieces.extend((0..1 + self.random.below(5)).map(|_| self.declaration("script")));
        }
        pieces
    }

    fn declaration(&mut self, script: &str) -> String {
        let triggers = factories::METHODS
            .iter()
            .filter(|method| method.params.contains("Timing"));
        let methods: Vec<_> = factories::METHODS
            .iter()
            .chain(triggers.cycle().take(6))
            .collect();
        let method = self.random.one_of(&methods);
        self.timing = Some(self.random.one_of(Timing::ALL));
        self.is_plain = method.params.contains("Timing") && !self.random.one_in(3);
        format!(
            "{script}:{}({})\n",
            method.name,
            self.arguments(method.params)
        )
    }

    /// For `name: type, optional?: type`.
    fn arguments(&mut self, params: &str) -> String {
        let mut arguments = Vec::new();
        for param in super::values::split(params, ',') {
            let (name, lua_type) = param.split_once(": ").unwrap();
            let is_left_out = name.ends_with('?') && self.random.one_in(3);
            arguments.push(if is_left_out {
                "nil".into()
            } else {
                self.value(name.trim_end_matches('?'), lua_type)
            });
        }
        arguments.join(", ")
    }

    /// For `fun(name: type): type`. One that returns something is a condition, which mostly only looks.
    pub(super) fn function(&mut self, name: &str, lua_type: &str) -> String {
        let (params, returns) = lua_type["fun(".len()..].split_once(')').unwrap();
        let (outer, depth) = (self.variables.len(), std::mem::take(&mut self.depth));
        for (param, lua_type) in params
            .split(", ")
            .filter_map(|param| param.split_once(": "))
        {
            let event = self
                .timing
                .filter(|_| lua_type == "EVENT")
                .map(|timing| Class::of_event(timing.event_kind()));
            self.variables.push((
                param.into(),
                event.map_or(lua_type, |class| class.name).into(),
            ));
        }
        let names: Vec<&str> = self.variables[outer..]
            .iter()
            .map(|(name, _)| name.as_str())
            .collect();
        let mut text = format!("function({})\n", names.join(", "));
        self.handlers += 1;
        let count = if returns.is_empty() {
            3 + self.random.below(8)
        } else {
            self.random.below(2)
        };
        for _ in 0..count / self.handlers {
            let may_act = returns.is_empty() || self.random.one_in(4);
            text += &format!(
                "{}{}\n",
                "  ".repeat(self.handlers),
                self.statement(may_act)
            );
        }
        match returns.strip_prefix(": ") {
            Some("any") if name != "value" && !self.random.one_in(4) => text += "return true ",
            Some(returns) => text += &format!("return {} ", self.value(name, returns)),
            None => {}
        }
        self.handlers -= 1;
        self.variables.truncate(outer);
        self.depth = depth;
        text + "end"
    }

    fn statement(&mut self, may_act: bool) -> String {
        let mut objects: Vec<_> = self
            .variables
            .iter()
            .filter(|(_, its_type)| class(its_type).is_some())
            .cloned()
            .collect();
        objects.extend(
            objects
                .iter()
                .filter(|(_, its_type)| its_type.ends_with("Event"))
                .cycle()
                .take(2)
                .cloned()
                .collect::<Vec<_>>(),
        );
        let (name, call, returns) = match (self.random.below(18), self.random.pick(&objects)) {
            (16, Some((variable, its_type))) => return every_field(its_type, variable),
            (17, _) => {
                let its_type = self.random.one_of(&["Game", "Card"]);
                return every_field(its_type, &self.object(its_type));
            }
            (0, Some((variable, its_type))) if may_act => {
                return format!(
                    "game:remember({its_type:?}, {0}) kept.{its_type} = {variable}",
                    self.plain(variable, its_type)
                );
            }
            (1, _) => ("library", self.library_call(), "any"),
            (2..8, Some((variable, its_type))) => {
                self.member_call(class(its_type).unwrap(), Some(variable), may_act)
            }
            (kind, _) => {
                let class = match kind {
                    8 => self.random.pick(&CLASSES).unwrap(),
                    9..12 => class("Game").unwrap(),
                    _ => class("Player").unwrap(),
                };
                self.member_call(class, None, may_act)
            }
        };
        let variable = format!("v{}", self.variables.len());
        self.variables
            .push((variable.clone(), returns.trim_end_matches('?').into()));
        match self.random.one_in(40) {
            true => format!("local {variable} = {call}"),
            false => format!("local {variable} = try({name:?}, function() return {call} end)"),
        }
    }

    /// A choice or a query can't be remembered.
    fn plain<'v>(&self, variable: &'v str, its_type: &str) -> &'v str {
        if matches!(its_type, "Choice" | "Query") {
            "nil"
        } else {
            variable
        }
    }

    /// The member's name, the call and its type.
    fn member_call(
        &mut self,
        class: &Class,
        object: Option<&str>,
        may_act: bool,
    ) -> (&'static str, String, &'static str) {
        let mut members = Vec::new();
        let has_effect = self
            .variables
            .iter()
            .any(|(_, its_type)| its_type == "Skill");
        for member in class
            .members()
            .filter(|member| !ENDINGS.contains(&member.name) || self.random.one_in(4))
        {
            let is_own = class.name != "Player"
                && class.groups[0].1.iter().any(|own| own.name == member.name);
            let weight = match member.access {
                Access::Field | Access::Query => 1,
                _ if !may_act => 0,
                Access::Verb(timings)
                    if timings.is_empty()
                        || self.timing.is_some_and(|now| timings.contains(&now)) =>
                {
                    4
                }
                _ if has_effect && member.params.contains(": Skill") => 20,
                // These lead to the rarer timings.
                _ if member.returns.contains("Event") => 10,
                _ => 3,
            };
            members.extend(std::iter::repeat_n(
                member,
                if is_own { 3 * weight } else { weight },
            ));
        }
        let member = self.random.one_of(&members);
        let object = object.map_or_else(|| self.object(class.name), str::to_string);
        (member.name, self.access(&object, member), member.returns)
    }

    pub(super) fn access(&mut self, object: &str, member: &Member) -> String {
        match member.access {
            Access::Field => format!("({object}).{}", member.name),
            _ => format!(
                "({object}):{}({})",
                member.name,
                self.arguments(member.params)
            ),
        }
    }

    fn library_call(&mut self) -> String {
        let arguments: Vec<String> = (0..self.random.below(4))
            .map(|_| self.value("", "any"))
            .collect();
        let global = self.random.one_of(vocabulary::LUA_GLOBALS);
        let function = match vocabulary::library(global) {
            _ if self.random.one_in(2) => {
                let item = self.random.one_of(&["Card", "Player"]);
                let (list, method) = (
                    self.object(&format!("List<{item}>")),
                    self.random.one_of(&vocabulary::list_methods()),
                );
                return format!(
                    "({list}):{method}({})",
                    self.value("", "Pattern|fun(item: any): any|any")
                );
            }
            Some(functions) => format!("{global}.{}", self.random.one_of(functions)),
            None => global.into(),
        };
        format!("{function}({})", arguments.join(", "))
    }
}

pub(super) fn class(name: &str) -> Option<&'static Class> {
    CLASSES.iter().find(|class| class.name == name)
}

fn every_field(its_type: &str, object: &str) -> String {
    let fields = class(its_type)
        .unwrap()
        .members()
        .filter(|member| member.access == Access::Field);
    let names = fields
        .map(|field| format!("{:?}", field.name))
        .collect::<Vec<_>>()
        .join(", ");
    format!(
        "for _, field in ipairs({{ {names} }}) do try(field, function() return ({object})[field] end) end"
    )
}

pub fn heading(factory: &str, id: &str, spec: &str) -> String {
    format!("{HELPERS}local script = sgs.{factory}({id:?}, {spec})\n")
}
