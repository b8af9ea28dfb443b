//! Statements: scopes, loops, and assignments that would keep state in a script.

use full_moon::ast::{
    Block, Expression, FunctionDeclaration, GenericFor, Index, LastStmt, Stmt, Suffix, Var,
};
use full_moon::tokenizer::TokenReference;

use super::values::{Seen, Span, StaticValue};
use super::{Linter, Time, span, word};
use crate::engine::lua::api;

impl<'a> Linter<'a> {
    /// Leaves the block's variables in scope.
    pub(super) fn block(&mut self, block: &'a Block) {
        block
            .stmts()
            .for_each(|statement| self.statement(statement));
        if let Some(LastStmt::Return(returned)) = block.last_stmt() {
            self.values(returned.returns().iter());
        }
    }

    fn scoped(&mut self, read: impl FnOnce(&mut Self)) {
        let outer = self.scope;
        read(self);
        self.scope = outer;
    }

    fn branch(&mut self, condition: Option<&'a Expression>, block: &'a Block) {
        condition
            .into_iter()
            .for_each(|condition| drop(self.condition(condition)));
        self.scoped(|reader| reader.block(block));
    }

    fn statement(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::Do(inner) => self.branch(None, inner.block()),
            Stmt::While(repeated) => self.branch(Some(repeated.condition()), repeated.block()),
            Stmt::Repeat(repeated) => self.scoped(|reader| {
                reader.block(repeated.block());
                reader.condition(repeated.until());
            }),
            Stmt::If(choice) => {
                self.branch(Some(choice.condition()), choice.block());
                for other in choice.else_if().into_iter().flatten() {
                    self.branch(Some(other.condition()), other.block());
                }
                choice
                    .else_block()
                    .into_iter()
                    .for_each(|block| self.branch(None, block));
            }
            Stmt::NumericFor(count) => self.scoped(|reader| {
                reader.values([count.start(), count.end()].into_iter().chain(count.step()));
                reader.declare(word(count.index_variable()), StaticValue::Number);
                reader.block(count.block());
            }),
            Stmt::GenericFor(each) => self.scoped(|reader| reader.for_each(each)),
            Stmt::FunctionCall(call) => {
                drop(self.chain(call.prefix(), &call.suffixes().collect::<Vec<_>>()))
            }
            Stmt::LocalAssignment(locals) => {
                self.locals(locals.names().iter(), locals.expressions().iter())
            }
            Stmt::ConstAssignment(locals) => {
                self.locals(locals.names().iter(), locals.expressions().iter())
            }
            Stmt::LocalFunction(local) => self.local_function(local.name(), local.body()),
            Stmt::ConstFunction(local) => self.local_function(local.name(), local.body()),
            Stmt::FunctionDeclaration(declaration) => self.named_function(declaration),
            Stmt::Assignment(assignment) => {
                let mut values = self.values(assignment.expressions().iter()).into_iter();
                assignment
                    .variables()
                    .iter()
                    .for_each(|target| self.assign(target, values.next().unwrap_or_default()));
            }
            Stmt::CompoundAssignment(assignment) => {
                self.value(assignment.rhs());
                self.assign(assignment.lhs(), Seen::default());
            }
            _ => {}
        }
    }

    fn locals(
        &mut self,
        names: impl Iterator<Item = &'a TokenReference>,
        values: impl Iterator<Item = &'a Expression>,
    ) {
        let mut values = self.values(values).into_iter();
        for name in names {
            // One that starts as nil is there to be set, perhaps by a function that is read later.
            let known = values
                .next()
                .map(|seen| seen.known)
                .filter(|known| *known != StaticValue::Nil);
            self.declare(word(name), known.unwrap_or_default());
        }
    }

    fn local_function(&mut self, name: &TokenReference, body: &'a full_moon::ast::FunctionBody) {
        let variable = self.declare(word(name), StaticValue::Unknown);
        self.variables[variable].known = self.function(body, false);
    }

    fn named_function(&mut self, declaration: &'a FunctionDeclaration) {
        let method = declaration.name().method_name();
        let path: Vec<_> = declaration.name().names().iter().chain(method).collect();
        let function = Seen {
            known: self.function(declaration.body(), method.is_some()),
            span: span(declaration.name()),
        };
        match path[..] {
            [name] => self.assign_name(name, function.known),
            [owner, key] => {
                let owner = self.name(owner);
                self.assign_field(&owner, key_of(key), function);
            }
            _ => {}
        }
    }

    fn for_each(&mut self, each: &'a GenericFor) {
        // `ipairs` and `pairs` are taken to return what they are given.
        let item = match self
            .values(each.expressions().iter())
            .into_iter()
            .next()
            .map(|seen| seen.known)
        {
            Some(StaticValue::List(item)) => *item,
            _ => StaticValue::Unknown,
        };
        for (position, name) in each.names().iter().enumerate() {
            self.declare(
                word(name),
                if position == 1 {
                    item.clone()
                } else {
                    StaticValue::Unknown
                },
            );
        }
        self.block(each.block());
    }

    fn assign(&mut self, target: &'a Var, value: Seen) {
        let path = match target {
            Var::Name(name) => return self.assign_name(name, value.known),
            Var::Expression(path) => path,
            _ => return,
        };
        let suffixes: Vec<_> = path.suffixes().collect();
        let Some((Suffix::Index(index), before)) = suffixes.split_last() else {
            return;
        };
        let owner = self.chain(path.prefix(), before);
        let key = match index {
            Index::Dot { name, .. } => key_of(name),
            Index::Brackets { expression, .. } => self.value(expression),
            _ => return,
        };
        self.assign_field(&owner, key, value);
    }

    fn assign_name(&mut self, token: &TokenReference, known: StaticValue) {
        let (name, place) = (word(token), span(token));
        if let Some(index) = self.local(&name) {
            let variable = &mut self.variables[index];
            variable.known = std::mem::take(&mut variable.known).or(&known);
            if variable.made == Time::Loading && self.is_in_game() {
                self.report_kept_state(&place);
            }
        } else if self.is_in_game() {
            let help = text!(
                "write `local {name}`, or keep state with `add_mark` or `remember`",
                "请写成 `local {name}`，或用 `add_mark`、`remember` 保存状态"
            );
            self.refuse(
                text!(
                    "a handler can't set the global `{name}`",
                    "处理函数不能给全局变量 `{name}` 赋值"
                ),
                help,
                &place,
            );
            self.globals.entry(name).or_default();
        } else {
            let earlier = self.globals.remove(&name);
            self.globals.insert(
                name,
                earlier.map_or(known.clone(), |earlier| earlier.or(&known)),
            );
        }
    }

    fn assign_field(&mut self, owner: &Seen, key: Seen, value: Seen) {
        self.change_table(owner);
        match (&owner.known, &key.known) {
            (StaticValue::Object(_) | StaticValue::Script(_) | StaticValue::Params(_), _) => {
                self.report(api::not_assignable(self.text(&key.span)), &key.span);
            }
            (StaticValue::Table(table), StaticValue::Literal(_)) => {
                let fields = &mut self.tables[*table].fields;
                self.fuel = self.fuel.saturating_sub(fields.len() / 16);
                match fields
                    .iter()
                    .position(|(known, _)| known.known == key.known)
                {
                    Some(position) if value.known == StaticValue::Nil => {
                        drop(fields.remove(position))
                    }
                    Some(position) => fields[position].1.known = StaticValue::Unknown,
                    None => fields.push((key, value)),
                }
            }
            _ => {}
        }
    }

    pub(super) fn change_table(&mut self, table: &Seen) {
        if self.is_kept(&table.known) && self.is_in_game() {
            self.report_kept_state(&table.span);
        }
    }

    pub(super) fn is_kept(&self, known: &StaticValue) -> bool {
        *known == StaticValue::Kept
            || matches!(known, StaticValue::Table(table) if self.tables[*table].made == Time::Loading)
    }

    fn is_in_game(&self) -> bool {
        matches!(self.time, Time::Acting | Time::Looking)
    }

    fn report_kept_state(&mut self, place: &Span) {
        let name = self.text(place);
        let message = text!(
            "a handler changes `{name}`, which belongs to the script and not to the game",
            "处理函数修改了 `{name}`，但它属于脚本而不属于这局游戏"
        );
        self.refuse(
            message,
            crate::tools::check::keep_state_in_the_game(),
            place,
        );
    }
}

pub(super) fn key_of(name: &TokenReference) -> Seen {
    Seen {
        known: StaticValue::Literal(word(name)),
        span: span(name),
    }
}
