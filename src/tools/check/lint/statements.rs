//! Linting statements: scopes, loops, and assignments that would keep state in a script.

use full_moon::ast::punctuated::Punctuated;
use full_moon::ast::{
    Assignment, Block, Expression, FunctionBody, FunctionDeclaration, GenericFor, If, Index,
    LastStmt, NumericFor, Repeat, Stmt, Suffix, Var,
};
use full_moon::tokenizer::TokenReference;

use super::linter::{CallTime, Linter, LiteralField};
use super::values::{Span, SpannedValue, StaticValue, token_text};
use crate::base::Text;
use crate::base::source::Diagnostic;
use crate::engine::lua::api;
use crate::engine::lua::syntax::span;

/// In `for index, item in ...`, the position of `item` among the loop's variables.
const ITEM_VARIABLE: usize = 1;

/// Why a script mustn't keep state in its own variables, and what to do instead.
pub fn script_state_help() -> Text {
    text!(
        "a script's variables are shared by all players, and lost when a game is saved, rewound \
         or reloaded; use `add_mark` or `remember`",
        "脚本的变量由所有角色共用，且在存档、回退或重载时丢失；请使用 `add_mark` 或 `remember`"
    )
}

impl<'a> Linter<'a> {
    /// Leaves the block's variables in scope.
    pub(super) fn lint_block(&mut self, block: &'a Block) {
        for statement in block.stmts() {
            self.lint_statement(statement);
        }
        if let Some(LastStmt::Return(statement)) = block.last_stmt() {
            self.evaluate_all(statement.returns());
        }
    }

    /// Runs `lint`, and then takes the variables that it declared out of scope.
    fn scoped(&mut self, lint: impl FnOnce(&mut Self)) {
        let outer_scope = self.scope;
        lint(self);
        self.scope = outer_scope;
    }

    fn lint_scoped_block(&mut self, block: &'a Block) {
        self.scoped(|linter| linter.lint_block(block));
    }

    fn lint_statement(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::Do(statement) => self.lint_scoped_block(statement.block()),
            Stmt::While(statement) => {
                self.evaluate_condition(statement.condition());
                self.lint_scoped_block(statement.block());
            }
            Stmt::If(statement) => self.lint_if(statement),
            Stmt::Repeat(statement) => self.scoped(|linter| linter.lint_repeat(statement)),
            Stmt::NumericFor(statement) => self.scoped(|linter| linter.lint_numeric_for(statement)),
            Stmt::GenericFor(statement) => self.scoped(|linter| linter.lint_generic_for(statement)),
            Stmt::FunctionCall(call) => {
                self.evaluate_chain(call.prefix(), call.suffixes());
            }
            Stmt::LocalAssignment(locals) => self.lint_locals(locals.names(), locals.expressions()),
            Stmt::ConstAssignment(locals) => self.lint_locals(locals.names(), locals.expressions()),
            Stmt::LocalFunction(local) => self.lint_local_function(local.name(), local.body()),
            Stmt::ConstFunction(local) => self.lint_local_function(local.name(), local.body()),
            Stmt::FunctionDeclaration(declaration) => self.lint_function_declaration(declaration),
            Stmt::Assignment(assignment) => self.lint_assignment(assignment),
            Stmt::CompoundAssignment(assignment) => {
                self.evaluate(assignment.rhs());
                self.assign(assignment.lhs(), SpannedValue::default());
            }
            _ => {}
        }
    }

    fn lint_if(&mut self, statement: &'a If) {
        self.evaluate_condition(statement.condition());
        self.lint_scoped_block(statement.block());
        if let Some(branches) = statement.else_if() {
            for branch in branches {
                self.evaluate_condition(branch.condition());
                self.lint_scoped_block(branch.block());
            }
        }
        if let Some(block) = statement.else_block() {
            self.lint_scoped_block(block);
        }
    }

    /// The condition after `until` sees the variables of the block.
    fn lint_repeat(&mut self, statement: &'a Repeat) {
        self.lint_block(statement.block());
        self.evaluate_condition(statement.until());
    }

    fn lint_numeric_for(&mut self, statement: &'a NumericFor) {
        self.evaluate(statement.start());
        self.evaluate(statement.end());
        if let Some(step) = statement.step() {
            self.evaluate(step);
        }
        self.declare_local(token_text(statement.index_variable()), StaticValue::Number);
        self.lint_block(statement.block());
    }

    fn lint_generic_for(&mut self, statement: &'a GenericFor) {
        // `ipairs` and `pairs` are taken to return what they are given, so this may be a list.
        let iterated = self.evaluate_all(statement.expressions());
        let item = match iterated.first().map(|first| &first.value) {
            Some(StaticValue::List(item)) => item,
            _ => &StaticValue::Unknown,
        };
        for (position, name) in statement.names().iter().enumerate() {
            let value = match position {
                ITEM_VARIABLE => item.clone(),
                _ => StaticValue::Unknown,
            };
            self.declare_local(token_text(name), value);
        }
        self.lint_block(statement.block());
    }

    fn lint_locals(
        &mut self,
        names: &Punctuated<TokenReference>,
        expressions: &'a Punctuated<Expression>,
    ) {
        let mut values = self.evaluate_all(expressions).into_iter();
        for name in names {
            let mut value = values.next().unwrap_or_default().value;
            // A local that starts as nil is there to be set, perhaps by a function that is linted
            // later.
            if value == StaticValue::Nil {
                value = StaticValue::Unknown;
            }
            self.declare_local(token_text(name), value);
        }
    }

    fn lint_local_function(&mut self, name: &TokenReference, body: &'a FunctionBody) {
        // The name is declared first, because the function can call itself.
        let variable = self.declare_local(token_text(name), StaticValue::Unknown);
        let function = self.define_function(body);
        self.variables[variable].value = StaticValue::Function(function);
    }

    /// Lints `function name()`, `function owner.name()` or `function owner:name()`.
    fn lint_function_declaration(&mut self, declaration: &'a FunctionDeclaration) {
        let function = self.define_function(declaration.body());
        let mut path: Vec<&TokenReference> = declaration.name().names().iter().collect();
        if let Some(method_name) = declaration.name().method_name() {
            self.functions[function].is_method = true;
            path.push(method_name);
        }
        let value = StaticValue::Function(function);
        match path[..] {
            [name] => self.assign_name(name, value),
            [owner, key] => {
                let owner = self.evaluate_name(owner);
                let value = SpannedValue::new(value, span(declaration.name()));
                self.assign_field(&owner, SpannedValue::key_from_name(key), value);
            }
            _ => {}
        }
    }

    fn lint_assignment(&mut self, assignment: &'a Assignment) {
        let mut values = self.evaluate_all(assignment.expressions()).into_iter();
        for target in assignment.variables() {
            let value = values.next().unwrap_or_default();
            self.assign(target, value);
        }
    }

    fn assign(&mut self, target: &'a Var, assigned: SpannedValue) {
        let path = match target {
            Var::Name(name) => return self.assign_name(name, assigned.value),
            Var::Expression(path) => path,
            _ => return,
        };
        let mut suffixes: Vec<&Suffix> = path.suffixes().collect();
        let Some(Suffix::Index(last_index)) = suffixes.pop() else {
            return;
        };
        let owner = self.evaluate_chain(path.prefix(), suffixes);
        let key = match last_index {
            Index::Dot { name, .. } => SpannedValue::key_from_name(name),
            Index::Brackets { expression, .. } => self.evaluate(expression),
            _ => return,
        };
        self.assign_field(&owner, key, assigned);
    }

    fn assign_name(&mut self, token: &TokenReference, value: StaticValue) {
        let name = token_text(token);
        let Some(index) = self.find_local(&name) else {
            return self.assign_global(name, value, &span(token));
        };
        let variable = &mut self.variables[index];
        variable.value = variable.value.clone().merge(&value);
        if variable.created == CallTime::Loading && self.time.is_in_game() {
            self.report_script_state(&span(token));
        }
    }

    fn assign_global(&mut self, name: String, value: StaticValue, span: &Span) {
        if self.time.is_in_game() {
            let message = text!(
                "a handler can't set the global `{name}`",
                "处理函数不能给全局变量 `{name}` 赋值"
            );
            let help = text!(
                "write `local {name}`, or keep state with `add_mark` or `remember`",
                "请写成 `local {name}`，或用 `add_mark`、`remember` 保存状态"
            );
            self.report(Diagnostic::error(message).help(help), span);
            // Where the script reads it, it isn't reported again as an unknown name.
            self.globals.entry(name).or_default();
            return;
        }
        let merged = match self.globals.remove(&name) {
            Some(earlier) => earlier.merge(&value),
            None => value,
        };
        self.globals.insert(name, merged);
    }

    fn assign_field(&mut self, owner: &SpannedValue, key: SpannedValue, value: SpannedValue) {
        self.check_table_change(owner);
        match owner.value {
            StaticValue::Object(_) | StaticValue::Script(_) | StaticValue::Params(_) => {
                self.report(api::not_assignable(self.source_text(&key.span)), &key.span);
            }
            StaticValue::Table(table) if matches!(key.value, StaticValue::Literal(_)) => {
                self.set_table_field(table, LiteralField { key, value });
            }
            _ => {}
        }
    }

    fn set_table_field(&mut self, table: usize, field: LiteralField) {
        let existing = self.find_field(table, &field.key.value);
        let fields = &mut self.tables[table].fields;
        match existing {
            None => fields.push(field),
            Some(index) if field.value.value == StaticValue::Nil => {
                fields.remove(index);
            }
            // The assignment may be in a branch, so the field may hold either value.
            Some(index) => fields[index].value.value = StaticValue::Unknown,
        }
    }

    /// Reports a handler that changes a table which was made while the scripts loaded.
    pub(super) fn check_table_change(&mut self, table: &SpannedValue) {
        if self.is_load_time_value(&table.value) && self.time.is_in_game() {
            self.report_script_state(&table.span);
        }
    }

    fn report_script_state(&mut self, span: &Span) {
        let name = self.source_text(span);
        let message = text!(
            "a handler changes `{name}`, which belongs to the script and not to the game",
            "处理函数修改了 `{name}`，但它属于脚本而不属于这局游戏"
        );
        self.report(Diagnostic::error(message).help(script_state_help()), span);
    }
}
