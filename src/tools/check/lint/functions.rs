//! The script's own functions, each of which is linted once for each way in which it is called.

use full_moon::ast::{FunctionBody, Parameter};

use super::linter::{CallTime, FunctionLiteral, Linter, StaticCall};
use super::values::{StaticValue, token_text};
use crate::engine::lua::syntax::span;

/// A function is linted again for each new set of argument types, but only this often.
const MAX_CALLS_PER_FUNCTION: usize = 8;
/// How far above a function its annotations are looked for.
const MAX_COMMENT_BYTES: usize = 2_000;

impl<'a> Linter<'a> {
    /// Records a function, without linting its body yet.
    pub(super) fn define_function(&mut self, body: &'a FunctionBody) -> usize {
        self.functions.push(FunctionLiteral {
            body,
            is_method: false,
            scope: self.scope,
            calls: Vec::new(),
        });
        self.functions.len() - 1
    }

    /// Has a function linted later, as though it were called with these arguments.
    pub(super) fn queue_call(
        &mut self,
        function: usize,
        arguments: Vec<StaticValue>,
        time: CallTime,
    ) {
        let call = StaticCall {
            function,
            arguments,
            time,
        };
        let known_calls = &mut self.functions[function].calls;
        if known_calls.len() >= MAX_CALLS_PER_FUNCTION {
            // The call that is skipped might have written a mark that one of its strings names.
            let mut arguments = call.arguments.iter();
            if arguments.any(|argument| matches!(argument, StaticValue::Literal(_))) {
                self.marks.has_unknown_writes = true;
            }
        } else if !known_calls.contains(&call) {
            known_calls.push(call.clone());
            self.queued_calls.push_back(call);
        }
    }

    /// Lints the queued calls, and then each function that nothing was seen to call. Either may
    /// define and call further functions.
    pub(super) fn lint_functions(&mut self) {
        let mut next_function = 0;
        while self.has_fuel() {
            if let Some(call) = self.queued_calls.pop_front() {
                self.lint_call(call);
                continue;
            }
            let Some(function) = self.functions.get(next_function) else {
                break;
            };
            if function.calls.is_empty() {
                self.queue_call(next_function, Vec::new(), CallTime::Unknown);
            }
            next_function += 1;
        }
    }

    fn lint_call(&mut self, call: StaticCall) {
        let function = &self.functions[call.function];
        let body = function.body;
        self.scope = function.scope;
        self.time = call.time;
        self.is_about_dying = call.arguments.iter().any(is_dying_event);
        let mut arguments = call.arguments.into_iter();
        for name in parameter_names(function) {
            let mut value = arguments.next().unwrap_or_default();
            if value == StaticValue::Unknown
                && let Some(lua_type) = annotated_type(&self.source.file.text, body, &name)
            {
                value = StaticValue::of_type(lua_type);
            }
            self.declare_local(name, value);
        }
        self.lint_block(body.block());
    }
}

fn is_dying_event(value: &StaticValue) -> bool {
    let StaticValue::Object(object) = value else {
        return false;
    };
    matches!(object.classes[..], ["DyingEvent" | "RescueEvent"])
}

fn parameter_names(function: &FunctionLiteral) -> Vec<String> {
    let mut names = Vec::new();
    if function.is_method {
        names.push("self".to_string());
    }
    for parameter in function.body.parameters() {
        if let Parameter::Name(name) = parameter {
            names.push(token_text(name));
        }
    }
    names
}

/// The type that a `---@param` comment above a function gives to one of its parameters.
fn annotated_type<'t>(text: &'t str, body: &FunctionBody, parameter: &str) -> Option<&'t str> {
    let (opening_bracket, _) = body.parameters_parentheses().tokens();
    let end = span(opening_bracket).start;
    let start = text.floor_char_boundary(end.saturating_sub(MAX_COMMENT_BYTES));
    let mut lines_upward = text[start..end].rsplit('\n');
    // After another bracket on its line, the function is an argument and the comment isn't its own.
    let header = lines_upward.next()?;
    if header.contains('(') {
        return None;
    }
    lines_upward
        .map(str::trim)
        .take_while(|line| line.starts_with("--"))
        .find_map(|line| type_in_annotation(line, parameter))
}

/// The type in a line such as `---@param card Card`, if the line is about this parameter.
fn type_in_annotation<'t>(line: &'t str, parameter: &str) -> Option<&'t str> {
    let mut words = line.strip_prefix("---@param ")?.split_whitespace();
    let name = words.next()?.trim_end_matches('?');
    let lua_type = words.next()?;
    (name == parameter).then_some(lua_type)
}
