//! Checking a value against the type that the API wants for it.

use itertools::Itertools;

use super::api_types::{TypedName, parse_parameters, precise_type};
use super::linter::{CallTime, Linter, LiteralField};
use super::values::{ApiObject, Span, SpannedValue, StaticValue};
use crate::base::source::Diagnostic;
use crate::engine::content::suggest;
use crate::engine::lua::tables::TableType;
use crate::engine::lua::vocabulary::check_word;

/// Tables are followed only this deep, because one may hold itself.
const MAX_TABLE_DEPTH: usize = 5;

/// The keys and parameters whose functions may only look at the game.
const QUERY_HANDLERS: [&str; 10] = [
    "when", "where", "valid", "count", "ask", "each", "value", "victim", "affects", "winners",
];

/// The types that can't be mistaken for any other. A wrong type is reported only among these.
const DISTINCT_TYPES: [&str; 3] = ["integer", "Player", "Card"];

/// Where in an argument a value is.
#[derive(Clone, Copy)]
struct ArgumentContext<'e> {
    /// The event of the trigger that the call declares, which its handlers are given.
    event: &'e StaticValue,
    /// How many tables the value is nested in.
    depth: usize,
}

impl Linter<'_> {
    /// Checks the arguments of the API's `function`, whose annotated parameters are `params`.
    pub(super) fn check_arguments(
        &mut self,
        function: &str,
        params: &'static str,
        arguments: &[SpannedValue],
        event: &StaticValue,
    ) {
        for (mut parameter, argument) in parse_parameters(params).into_iter().zip(arguments) {
            parameter.lua_type = precise_type(function, parameter.name, parameter.lua_type);
            self.check_argument(parameter, argument, event);
        }
    }

    pub(super) fn check_argument(
        &mut self,
        parameter: TypedName,
        argument: &SpannedValue,
        event: &StaticValue,
    ) {
        self.check_value(parameter, argument, ArgumentContext { event, depth: 0 });
    }

    fn check_value(&mut self, wanted: TypedName, given: &SpannedValue, context: ArgumentContext) {
        self.spend_fuel(1);
        match &given.value {
            StaticValue::Function(function) => self.check_handler(wanted, *function, context.event),
            StaticValue::Table(table) if context.depth < MAX_TABLE_DEPTH && self.has_fuel() => {
                self.check_table(wanted, *table, context);
            }
            StaticValue::Literal(word) => {
                if wanted.name == "mark" {
                    self.marks.record_read(word, self.location(&given.span));
                }
                self.check_string(wanted, word, &given.span);
                self.check_type(wanted, "string", &given.span);
            }
            StaticValue::Number => self.check_type(wanted, "integer", &given.span),
            StaticValue::Object(object) => self.check_type(wanted, object.classes[0], &given.span),
            _ => {}
        }
    }

    /// Has a function linted with the arguments that the engine will give it.
    fn check_handler(&mut self, wanted: TypedName, function: usize, event: &StaticValue) {
        let Some(parameters) = wanted.function_parameters() else {
            return;
        };
        let arguments = parameters.iter().map(|parameter| match parameter.name {
            "event" => event.clone(),
            _ => StaticValue::of_type(parameter.lua_type),
        });
        let time = if QUERY_HANDLERS.contains(&wanted.name) {
            CallTime::Query
        } else {
            CallTime::Action
        };
        self.queue_call(function, arguments.collect(), time);
    }

    fn check_table(&mut self, wanted: TypedName, table: usize, mut context: ArgumentContext) {
        context.depth += 1;
        for item in self.tables[table].items.clone() {
            self.check_value(wanted, &item, context);
        }
        if let Some(table_type) = wanted.table_type() {
            self.check_table_fields(table_type, table, context);
        }
    }

    fn check_table_fields(
        &mut self,
        table_type: &'static TableType,
        table: usize,
        context: ArgumentContext,
    ) {
        let known_keys = table_type.all_keys();
        for LiteralField { key, value } in self.tables[table].fields.clone() {
            let StaticValue::Literal(name) = &key.value else {
                continue;
            };
            if let Some(known) = known_keys.iter().find(|known| known.name == name) {
                let wanted = TypedName {
                    name: known.name,
                    lua_type: precise_type(table_type.name, known.name, known.lua_type),
                };
                self.check_value(wanted, &value, context);
            } else if value.value != StaticValue::Nil && !self.has_too_many_problems() {
                let names: Vec<_> = known_keys.iter().map(|known| known.name).collect();
                let error = Diagnostic::error(text!("unknown key `{name}`", "未知的键 `{name}`"));
                self.report(error.help(suggest(name, &names)), &key.span);
            }
        }
    }

    fn check_type(&mut self, wanted: TypedName, found: &str, span: &Span) {
        let alternatives: Vec<&str> = wanted.alternatives().collect();
        let are_distinct = alternatives
            .iter()
            .all(|alternative| DISTINCT_TYPES.contains(alternative));
        if alternatives.is_empty() || !are_distinct || alternatives.contains(&found) {
            return;
        }
        let TypedName { name, lua_type } = wanted;
        let message = text!(
            "`{name}` must be `{lua_type}`, not `{found}`",
            "`{name}` 必须是 `{lua_type}`，而不是 `{found}`"
        );
        self.report(Diagnostic::error(message), span);
    }

    /// Reports a string that isn't one of the words that the type allows.
    fn check_string(&mut self, wanted: TypedName, word: &str, span: &Span) {
        let takes_any_string = |lua_type: &str| lua_type.contains("string") || lua_type == "any";
        if wanted.alternatives().any(takes_any_string) {
            return;
        }
        // The words that the type spells out count as one union. The first type that has fixed
        // words decides.
        let quoted_words = wanted
            .alternatives()
            .filter(|lua_type| lua_type.starts_with('"'))
            .join("|");
        let mut lua_types = vec![quoted_words.as_str()];
        for alternative in wanted.alternatives() {
            lua_types.push(alternative);
        }
        let verdict = lua_types
            .iter()
            .find_map(|lua_type| self.check_word_of_type(wanted.name, lua_type, word));
        if let Some(Err(problem)) = verdict {
            self.report(problem, span);
        }
    }

    /// Whether the word is one of the type's, or `None` if that can't be checked, as when the type
    /// has no fixed words.
    fn check_word_of_type(
        &self,
        name: &'static str,
        lua_type: &str,
        word: &str,
    ) -> Option<Result<(), Diagnostic>> {
        // A full id may be about a mod that isn't loaded now.
        if word.contains(':') || self.has_too_many_problems() {
            return None;
        }
        let verdict = check_word(self.source.book, self.source.pack, name, lua_type, word)?;
        let is_id = lua_type.ends_with("Id") || lua_type == "Pattern";
        match verdict {
            Ok(_) => Some(Ok(())),
            Err(_) if is_id && self.may_be_in_broken_file(word) => Some(Ok(())),
            Err(problem) => Some(Err(problem.into())),
        }
    }

    /// Reports a field that is compared with a word that it can never hold.
    pub(super) fn check_comparison(&mut self, value: &StaticValue, other: &SpannedValue) {
        if let StaticValue::FieldValue { field, lua_type } = value
            && let StaticValue::Literal(word) = &other.value
            && let Some(Err(problem)) = self.check_word_of_type(field, lua_type, word)
        {
            let help = text!(
                "so `{field}` never equals it",
                "因此 `{field}` 永远不会等于它"
            );
            self.report(problem.help(help), &other.span);
        }
    }

    /// Checks a table such as `{ kingdom = "wei" }`, whose keys name fields of the object.
    pub(super) fn check_field_pattern(&mut self, object: &ApiObject, table: usize) {
        let owner = SpannedValue::new(StaticValue::Object(object.clone()), Span::default());
        for LiteralField { key, value } in self.tables[table].fields.clone() {
            let field = self.read_field(&owner, &key);
            self.check_comparison(&field, &value);
        }
    }
}
