//! The linter's state for one file: its variables, tables and functions, and the problems so far.

use std::collections::VecDeque;
use std::sync::Arc;

use full_moon::ast::FunctionBody;
use rustc_hash::FxHashMap;

use super::marks::MarkUses;
use super::values::{Span, SpannedValue, StaticValue};
use crate::base::Name;
use crate::base::source::{Diagnostic, Location, SourceFile};
use crate::engine::lua::vocabulary::{ENGINE_GLOBALS, LUA_GLOBALS, unknown_name};
use crate::engine::rules::Rulebook;

/// More than this would help nobody, and each costs a search for a suggestion.
const MAX_PROBLEMS_PER_FILE: usize = 100;
/// How many values are examined in one file, after which no further function is linted.
const FUEL: usize = 2_000_000;
/// Searching this many of a table's fields costs about as much as examining one value.
const FIELDS_PER_FUEL: usize = 16;

/// A script, and the content that it is linted against.
#[derive(Clone, Copy)]
pub struct LintedFile<'a> {
    pub book: &'a Rulebook,
    pub pack: Name,
    pub file: &'a Arc<SourceFile>,
    /// The files with load errors, whose definitions may be missing.
    pub broken_files: &'a [Arc<SourceFile>],
}

/// When a piece of code runs, which decides what it may do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CallTime {
    /// While the scripts load.
    Loading,
    /// In a handler that may change the game.
    Action,
    /// In a condition or a modifier, which may only look at the game.
    Query,
    /// In a function whose caller isn't known.
    Unknown,
}

impl CallTime {
    pub fn is_in_game(self) -> bool {
        matches!(self, CallTime::Action | CallTime::Query)
    }
}

pub struct LocalVariable {
    name: String,
    pub value: StaticValue,
    pub created: CallTime,
    /// The variable that was in scope before it. Each scope is thus a linked list.
    previous: Option<usize>,
}

pub struct TableLiteral {
    pub fields: Vec<LiteralField>,
    /// The values that have no key.
    pub items: Vec<SpannedValue>,
    pub created: CallTime,
}

#[derive(Clone)]
pub struct LiteralField {
    pub key: SpannedValue,
    pub value: SpannedValue,
}

pub struct FunctionLiteral<'a> {
    pub body: &'a FunctionBody,
    /// Whether it has a `self` before its written parameters.
    pub is_method: bool,
    /// The innermost variable that it captures.
    pub scope: Option<usize>,
    /// The calls for which its body has been linted, or is queued to be.
    pub calls: Vec<StaticCall>,
}

/// A call of one of the script's functions, as far as it is known without running it.
#[derive(Clone, PartialEq)]
pub struct StaticCall {
    /// An index into [`Linter::functions`].
    pub function: usize,
    pub arguments: Vec<StaticValue>,
    pub time: CallTime,
}

pub struct Linter<'a> {
    pub source: LintedFile<'a>,
    /// Every local that has been declared, in scope or not.
    pub variables: Vec<LocalVariable>,
    /// The globals that the script itself sets.
    pub globals: FxHashMap<String, StaticValue>,
    pub tables: Vec<TableLiteral>,
    pub functions: Vec<FunctionLiteral<'a>>,
    /// A called function is linted later. That way calls don't deepen the stack, and the file's
    /// globals are all known by then.
    pub queued_calls: VecDeque<StaticCall>,
    /// The innermost variable in scope.
    pub scope: Option<usize>,
    /// When the code that is being linted runs.
    pub time: CallTime,
    /// Whether the function that is being linted is given the event of somebody's dying.
    pub is_about_dying: bool,
    /// What is left of [`FUEL`].
    fuel: usize,
    /// Names that weren't known where they were read. They may be globals that are set later.
    pub unresolved_names: Vec<(String, Span)>,
    pub marks: &'a mut MarkUses,
    pub problems: Vec<Diagnostic>,
}

impl<'a> Linter<'a> {
    pub fn new(source: LintedFile<'a>, marks: &'a mut MarkUses) -> Linter<'a> {
        Linter {
            source,
            variables: Vec::new(),
            globals: FxHashMap::default(),
            tables: Vec::new(),
            functions: Vec::new(),
            queued_calls: VecDeque::new(),
            scope: None,
            time: CallTime::Loading,
            is_about_dying: false,
            fuel: FUEL,
            unresolved_names: Vec::new(),
            marks,
            problems: Vec::new(),
        }
    }

    pub fn has_fuel(&self) -> bool {
        self.fuel > 0
    }

    pub fn spend_fuel(&mut self, amount: usize) {
        self.fuel = self.fuel.saturating_sub(amount);
    }

    /// Brings a local into scope, and returns its index.
    pub fn declare_local(&mut self, name: String, value: StaticValue) -> usize {
        let index = self.variables.len();
        self.variables.push(LocalVariable {
            name,
            value,
            created: self.time,
            previous: self.scope,
        });
        self.scope = Some(index);
        index
    }

    /// The index of the innermost local with this name.
    pub fn find_local(&self, name: &str) -> Option<usize> {
        let mut next = self.scope;
        while let Some(index) = next {
            let variable = &self.variables[index];
            if variable.name == name {
                return Some(index);
            }
            next = variable.previous;
        }
        None
    }

    /// If the expression is a local, drops what is known of it. Once a script has tested what a
    /// variable holds, its branches may treat the variable as anything.
    pub fn forget_type(&mut self, expression: &SpannedValue) {
        if let Some(index) = self.find_local(self.source_text(&expression.span)) {
            self.variables[index].value = StaticValue::Unknown;
        }
    }

    /// The index of the field with this key in one of `self.tables`.
    pub fn find_field(&mut self, table: usize, key: &StaticValue) -> Option<usize> {
        self.spend_fuel(self.tables[table].fields.len() / FIELDS_PER_FUEL);
        let fields = &self.tables[table].fields;
        fields.iter().position(|field| field.key.value == *key)
    }

    /// Whether the value was made while the scripts loaded, so that all handlers share it.
    pub fn is_load_time_value(&self, value: &StaticValue) -> bool {
        match value {
            StaticValue::UnknownFromLoading => true,
            StaticValue::Table(table) => self.tables[*table].created == CallTime::Loading,
            _ => false,
        }
    }

    pub fn source_text(&self, span: &Span) -> &'a str {
        self.source.file.text.get(span.clone()).unwrap_or_default()
    }

    pub fn location(&self, span: &Span) -> Location {
        Location {
            file: self.source.file.clone(),
            span: span.clone(),
        }
    }

    pub fn has_too_many_problems(&self) -> bool {
        self.problems.len() >= MAX_PROBLEMS_PER_FILE
    }

    /// Records a problem, unless there is one at that span already: a function may be linted
    /// several times.
    pub fn report(&mut self, problem: impl Into<Diagnostic>, span: &Span) {
        if self.has_too_many_problems() {
            return;
        }
        let problems = self.problems.iter();
        let mut locations = problems.filter_map(|problem| problem.location.as_ref());
        if locations.any(|location| location.span == *span) {
            return;
        }
        self.problems.push(problem.into().at(self.location(span)));
    }

    /// Reports the names that turned out to be no global either. It must be called last.
    pub fn report_unknown_globals(&mut self) {
        for (name, span) in std::mem::take(&mut self.unresolved_names) {
            if self.globals.contains_key(&name) || self.has_too_many_problems() {
                continue;
            }
            let mut candidates: Vec<&str> = Vec::new();
            candidates.extend(self.variables.iter().map(|local| local.name.as_str()));
            candidates.extend(self.globals.keys().map(String::as_str));
            candidates.extend(LUA_GLOBALS.iter().copied());
            candidates.extend(ENGINE_GLOBALS.iter().copied());
            // A local of the same name that is out of scope would be a confusing suggestion.
            candidates.retain(|candidate| *candidate != name);
            let problem = unknown_name("", &name, &candidates);
            self.report(problem, &span);
        }
    }

    /// Whether a file that failed to load may have been about to define this id or param.
    pub fn may_be_in_broken_file(&self, id: &str) -> bool {
        let mut files = self.source.broken_files.iter();
        files.any(|file| may_define(file, id))
    }
}

fn may_define(file: &SourceFile, id: &str) -> bool {
    let text = &file.text;
    if file.path.to_lowercase().ends_with(".lua") {
        return text.contains(&format!("skill(\"{id}")) || text.contains(&format!("skill('{id}"));
    }
    let mut words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.any(|word| word == id)
}
