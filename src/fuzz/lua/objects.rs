//! Lua expressions that give one of the API's objects, such as a player, a card or an event.

use super::generator::{ScriptGenerator, find_class};
use crate::base::Keyword;
use crate::engine::lua::api::{Access, CLASSES, Class, Member};
use crate::engine::state::Timing;

/// The scripts' `nth` wraps around, so this only has to be longer than the lists that it is for.
const LIST_POSITIONS: usize = 200;

/// A field or a query, with the class that has it.
struct ObjectSource {
    class: &'static Class,
    member: &'static Member,
}

impl ScriptGenerator<'_> {
    /// An object or a list of them, from wherever a script can get one. It may turn out to be nil.
    pub fn object(&mut self, lua_type: &str) -> String {
        let variable = self.pick_variable(lua_type);
        let position = self.random.below(LIST_POSITIONS);
        let roll = self.random.below(16);
        let timing = self.pick_timing_of(lua_type);

        if lua_type == "Game" {
            return "game".into();
        }
        // There is no game while a script loads, so reaching for an object then is a mistake.
        if self.is_top_level() && roll > 0 {
            return "nil".into();
        }
        if roll < 8
            && let Some(variable) = variable
        {
            return variable;
        }
        if roll == 8 && find_class(lua_type).is_some() {
            return format!("(game:recall({lua_type:?}) or kept.{lua_type})");
        }
        match timing {
            Some(timing) if roll < 12 => {
                format!("game:enclosing({:?})", timing.event_kind().word())
            }
            Some(timing) => {
                let history = format!("game:history({:?}, {{ within = 'round' }})", timing.word());
                format!("nth({history}, {position})")
            }
            None => self.object_from_member(lua_type, position),
        }
    }

    /// A timing whose event is of this class, or `None` if it is no class of events.
    fn pick_timing_of(&mut self, class_name: &str) -> Option<Timing> {
        let mut timings = Timing::ALL.to_vec();
        timings.retain(|timing| Class::of_event(timing.event_kind()).name == class_name);
        self.random.pick(&timings).copied()
    }

    /// Reads a field or a query that gives the type, or takes an item from one that gives a list.
    fn object_from_member(&mut self, lua_type: &str, position: usize) -> String {
        let sources = self.sources_of(lua_type);
        let Some(&ObjectSource { class, member }) = self.random.pick(&sources) else {
            return "nil".into();
        };

        self.expression_depth += 1;
        // Players come from anywhere, so that scripts act on others than their own.
        let prefers_variable = class.name != "Player" || self.is_too_deep();
        let owner = match self.pick_variable(class.name) {
            Some(variable) if prefers_variable => variable,
            _ => self.object(class.name),
        };
        let value = self.member_access(&owner, member);
        self.expression_depth -= 1;

        if returns_list_of(member, lua_type) {
            format!("nth({value}, {position})")
        } else {
            value
        }
    }

    fn sources_of(&self, lua_type: &str) -> Vec<ObjectSource> {
        let mut sources = Vec::new();
        for class in CLASSES.iter().filter(|class| self.can_reach(class)) {
            for member in class.members() {
                let is_usable = match member.access {
                    Access::Field => true,
                    // A query's arguments would be nested deeper still.
                    Access::Query => !self.is_too_deep(),
                    Access::Action | Access::EventAction(_) => false,
                };
                let gives_type = member.returns.trim_end_matches('?') == lua_type
                    || returns_list_of(member, lua_type);
                if is_usable && gives_type {
                    sources.push(ObjectSource { class, member });
                }
            }
        }
        sources
    }

    /// Whether an object of this class can be had here without nesting too deep.
    fn can_reach(&self, class: &Class) -> bool {
        class.name == "Game"
            || (class.name == "Player" && !self.is_too_deep())
            || self.has_variable(class.name)
    }
}

fn returns_list_of(member: &Member, item_type: &str) -> bool {
    member.returns == format!("List<{item_type}>")
}
