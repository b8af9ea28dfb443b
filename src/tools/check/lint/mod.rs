//! Reads a script without running it, following types from where the API gives them.
//!
//! It speaks only of what it is sure of: a value whose type it has lost is never complained about.

mod arguments;
mod calls;
mod expressions;
mod marks;
mod members;
mod statements;
#[cfg(test)]
mod tests;
mod values;

use std::collections::VecDeque;
use std::sync::Arc;

use full_moon::ast::{Block, FunctionBody, Parameter};
use full_moon::tokenizer::TokenReference;
use rustc_hash::FxHashMap;

use crate::base::source::{Diagnostic, Location, SourceFile};
use crate::base::{Name, Text};
use crate::engine::lua::syntax::{span, with_tree};
use crate::engine::lua::{Program, vocabulary};
use crate::engine::rules::Rulebook;
use marks::Marks;
use values::{Seen, Span, StaticValue};

const LARGEST_READ: usize = 1 << 20;
const MOST_PROBLEMS_IN_FILE: usize = 100;
/// A helper is read again for each new set of argument types, but only this often.
const READINGS_PER_FUNCTION: usize = 8;
/// Values examined in one file, after which no further function is read.
const FUEL: usize = 2_000_000;

/// What is wrong in the scripts of these packs. `load_errors` keep their consequences from being reported as well.
pub fn read(program: &Program, packs: &[Name], load_errors: &[Diagnostic]) -> Vec<Diagnostic> {
    let mut broken: Vec<_> = load_errors
        .iter()
        .filter_map(|error| Some(error.location.as_ref()?.file.clone()))
        .collect();
    broken.dedup_by(|a, b| Arc::ptr_eq(a, b));
    let mut problems = Vec::new();
    for &pack in packs {
        let mut marks = Marks::default();
        for (file, is_compiled) in program.scripts_of(pack) {
            let source = Source {
                book: &program.book,
                pack,
                file,
                broken: &broken,
            };
            let is_small = file.text.len() <= LARGEST_READ;
            let read = || {
                with_tree(&file.text, |tree| {
                    Linter::new(source, &mut marks).read_file(tree.nodes())
                })
            };
            let found = (is_compiled && is_small).then(read).flatten();
            marks.has_unknown_writes |= found.is_none();
            problems.extend(
                found.unwrap_or_else(|| is_compiled.then(|| unread(file)).into_iter().collect()),
            );
        }
        problems.extend(marks.never_written(&program.book.content, pack));
    }
    problems
}

fn unread(file: &Arc<SourceFile>) -> Diagnostic {
    let most = LARGEST_READ >> 20;
    Diagnostic::warning(text!(
        "this script was not read for mistakes",
        "未能通读此脚本以查找错误"
    ))
    .at(Location::of_line(file, 1))
    .help(text!(
        "keep a script to plain Lua 5.1, and under {most} MB",
        "脚本应使用标准的 Lua 5.1，且小于 {most} MB"
    ))
}

#[derive(Clone, Copy)]
struct Source<'a> {
    book: &'a Rulebook,
    pack: Name,
    file: &'a Arc<SourceFile>,
    /// Files with load errors, whose definitions may be missing.
    broken: &'a [Arc<SourceFile>],
}

/// When the code being read runs.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Time {
    Loading,
    Acting,
    /// In a condition or a modifier.
    Looking,
    Unsure,
}

struct Variable {
    name: String,
    known: StaticValue,
    made: Time,
    /// The variable that was declared before it.
    outer: Option<usize>,
}

struct TableLiteral {
    fields: Vec<(Seen, Seen)>,
    items: Vec<Seen>,
    made: Time,
}

struct Function<'a> {
    body: &'a FunctionBody,
    is_method: bool,
    scope: Option<usize>,
    readings: Vec<(Vec<StaticValue>, Time)>,
}

struct Linter<'a> {
    source: Source<'a>,
    variables: Vec<Variable>,
    globals: FxHashMap<String, StaticValue>,
    tables: Vec<TableLiteral>,
    functions: Vec<Function<'a>>,
    /// Bodies wait their turn, so that calls don't deepen the stack and the file's globals are known by then.
    waiting: VecDeque<(usize, Vec<StaticValue>, Time)>,
    /// The innermost variable in scope.
    scope: Option<usize>,
    time: Time,
    fuel: usize,
    /// Names that are no local, to be looked up once every global is known.
    free_names: Vec<(String, Span)>,
    marks: &'a mut Marks,
    problems: Vec<Diagnostic>,
}

impl<'a> Linter<'a> {
    fn new(source: Source<'a>, marks: &'a mut Marks) -> Linter<'a> {
        Linter {
            source,
            variables: Vec::new(),
            globals: FxHashMap::default(),
            tables: Vec::new(),
            functions: Vec::new(),
            waiting: VecDeque::new(),
            scope: None,
            time: Time::Loading,
            fuel: FUEL,
            free_names: Vec::new(),
            marks,
            problems: Vec::new(),
        }
    }

    fn read_file(mut self, block: &'a Block) -> Vec<Diagnostic> {
        self.block(block);
        let mut next = 0;
        while self.fuel > 0 {
            if let Some((function, arguments, time)) = self.waiting.pop_front() {
                self.read_function(function, arguments, time);
            } else if let Some(function) = self.functions.get(next) {
                if function.readings.is_empty() {
                    self.visit(next, Vec::new(), Time::Unsure);
                }
                next += 1;
            } else {
                break;
            }
        }
        self.report_free_names();
        self.problems
    }

    fn report_free_names(&mut self) {
        for (name, span) in std::mem::take(&mut self.free_names) {
            if !self.globals.contains_key(&name) && !self.is_flooded() {
                let own = self
                    .variables
                    .iter()
                    .map(|variable| &variable.name)
                    .chain(self.globals.keys());
                let given = vocabulary::LUA_GLOBALS
                    .iter()
                    .chain(vocabulary::ENGINE_GLOBALS)
                    .copied();
                let known: Vec<&str> = own
                    .map(String::as_str)
                    .chain(given)
                    .filter(|known| *known != name)
                    .collect();
                let problem = vocabulary::unknown_name("", &name, &known);
                self.report(problem, &span);
            }
        }
    }

    /// Has a function read as though it were called with these arguments.
    fn visit(&mut self, function: usize, arguments: Vec<StaticValue>, time: Time) {
        let (readings, reading) = (&mut self.functions[function].readings, (arguments, time));
        if readings.len() >= READINGS_PER_FUNCTION {
            self.marks.has_unknown_writes |= reading
                .0
                .iter()
                .any(|known| matches!(known, StaticValue::Literal(_)));
        } else if !readings.contains(&reading) {
            readings.push(reading.clone());
            self.waiting.push_back((function, reading.0, time));
        }
    }

    fn read_function(&mut self, function: usize, arguments: Vec<StaticValue>, time: Time) {
        let Function {
            body,
            is_method,
            scope,
            ..
        } = self.functions[function];
        (self.scope, self.time) = (scope, time);
        let names = body
            .parameters()
            .iter()
            .filter_map(|parameter| match parameter {
                Parameter::Name(name) => Some(word(name)),
                _ => None,
            });
        let mut arguments = arguments.into_iter();
        for name in is_method
            .then(|| "self".to_string())
            .into_iter()
            .chain(names)
        {
            let given = arguments
                .next()
                .filter(|known| *known != StaticValue::Unknown);
            let known = given.unwrap_or_else(|| self.annotated(body, &name));
            self.declare(name, known);
        }
        self.block(body.block());
    }

    /// The type that a `---@param` comment above a function gives.
    fn annotated(&self, body: &FunctionBody, name: &str) -> StaticValue {
        const REACH: usize = 2_000;
        let (text, start) = (
            &self.source.file.text,
            span(body.parameters_parentheses().tokens().0).start,
        );
        let mut lines =
            text[text.floor_char_boundary(start.saturating_sub(REACH))..start].rsplit('\n');
        if lines.next().is_none_or(|header| header.contains('(')) {
            return StaticValue::Unknown;
        }
        let lua_type = lines
            .map(str::trim)
            .take_while(|line| line.starts_with("--"))
            .find_map(|line| {
                let mut words = line.strip_prefix("---@param ")?.split_whitespace();
                words
                    .next()
                    .filter(|first| first.trim_end_matches('?') == name)
                    .and(words.next())
            });
        lua_type.map(StaticValue::of_type).unwrap_or_default()
    }

    fn function(&mut self, body: &'a FunctionBody, is_method: bool) -> StaticValue {
        self.functions.push(Function {
            body,
            is_method,
            scope: self.scope,
            readings: Vec::new(),
        });
        StaticValue::Function(self.functions.len() - 1)
    }

    fn declare(&mut self, name: String, known: StaticValue) -> usize {
        self.variables.push(Variable {
            name,
            known,
            made: self.time,
            outer: self.scope,
        });
        *self.scope.insert(self.variables.len() - 1)
    }

    fn local(&self, name: &str) -> Option<usize> {
        let mut in_scope = std::iter::successors(self.scope, |index| self.variables[*index].outer);
        in_scope.find(|index| self.variables[*index].name == name)
    }

    fn text(&self, span: &Span) -> &'a str {
        self.source.file.text.get(span.clone()).unwrap_or_default()
    }

    fn location(&self, span: &Span) -> Location {
        Location {
            file: self.source.file.clone(),
            span: span.clone(),
        }
    }

    fn is_flooded(&self) -> bool {
        self.problems.len() >= MOST_PROBLEMS_IN_FILE
    }

    fn report(&mut self, problem: impl Into<Diagnostic>, span: &Span) {
        let is_known = |known: &Diagnostic| {
            known
                .location
                .as_ref()
                .is_some_and(|location| location.span == *span)
        };
        if !self.is_flooded() && !self.problems.iter().any(is_known) {
            self.problems.push(problem.into().at(self.location(span)));
        }
    }

    fn refuse(&mut self, message: Text, help: impl Into<Option<Text>>, span: &Span) {
        self.report(Diagnostic::error(message).help(help), span);
    }

    /// Whether a file that failed to load may have been going to define this id or param.
    fn was_cut_off(&self, id: &str) -> bool {
        self.source
            .broken
            .iter()
            .any(|file| match file.path.to_lowercase().ends_with(".lua") {
                true => ["skill(\"", "skill('"]
                    .iter()
                    .any(|call| file.text.contains(&format!("{call}{id}"))),
                false => file
                    .text
                    .split(|c: char| !c.is_alphanumeric() && c != '_')
                    .any(|word| word == id),
            })
    }
}

fn word(token: &TokenReference) -> String {
    token.token().to_string()
}
