//! Expressions: names, tables, operators, and chains of fields and calls.

use full_moon::ast::{
    BinOp, Call, Expression, Field, FunctionArgs, Index, Prefix, Suffix, TableConstructor, UnOp,
    Var,
};
use full_moon::tokenizer::{TokenReference, TokenType};

use super::statements::key_of;
use super::values::{Seen, StaticValue};
use super::{Linter, TableLiteral, span, word};
use crate::engine::lua::api::needs_colon;
use crate::engine::lua::vocabulary::{ENGINE_GLOBALS, LUA_GLOBALS};

impl<'a> Linter<'a> {
    pub(super) fn values(
        &mut self,
        expressions: impl Iterator<Item = &'a Expression>,
    ) -> Vec<Seen> {
        expressions
            .map(|expression| self.value(expression))
            .collect()
    }

    /// A method that isn't called is always true.
    pub(super) fn condition(&mut self, expression: &'a Expression) -> Seen {
        let seen = self.value(expression);
        if let StaticValue::Method { name, .. } = &seen.known {
            self.report(needs_colon(name), &seen.span);
        }
        seen
    }

    pub(super) fn value(&mut self, expression: &'a Expression) -> Seen {
        self.fuel = self.fuel.saturating_sub(1);
        match expression {
            Expression::Parentheses { expression, .. }
            | Expression::TypeAssertion { expression, .. } => self.value(expression),
            Expression::BinaryOperator { lhs, binop, rhs } => self.binary(lhs, binop, rhs),
            Expression::UnaryOperator { unop, expression } => {
                let known = if matches!(unop, UnOp::Not(_)) {
                    StaticValue::Unknown
                } else {
                    StaticValue::Number
                };
                Seen {
                    known,
                    span: span(unop.token()).start..self.condition(expression).span.end,
                }
            }
            Expression::Function(function) => Seen {
                known: self.function(function.body(), false),
                span: span(function.function_token()),
            },
            Expression::FunctionCall(call) => {
                self.chain(call.prefix(), &call.suffixes().collect::<Vec<_>>())
            }
            Expression::Var(Var::Expression(path)) => {
                self.chain(path.prefix(), &path.suffixes().collect::<Vec<_>>())
            }
            Expression::Var(Var::Name(name)) => self.name(name),
            Expression::TableConstructor(table) => self.table(table),
            Expression::String(token) => literal(token),
            Expression::Number(token) => Seen {
                known: StaticValue::Number,
                span: span(token),
            },
            Expression::Symbol(token) if word(token) == "nil" => Seen {
                known: StaticValue::Nil,
                span: span(token),
            },
            _ => Seen {
                known: StaticValue::Unknown,
                span: span(expression),
            },
        }
    }

    fn binary(&mut self, left: &'a Expression, operator: &BinOp, right: &'a Expression) -> Seen {
        let (left, right) = (self.condition(left), self.condition(right));
        let known = match operator {
            BinOp::And(_) => right.known,
            BinOp::Or(_) => left.known.or(&right.known),
            BinOp::TwoEqual(_) | BinOp::TildeEqual(_) => {
                self.compare(&left.known, &right);
                self.compare(&right.known, &left);
                StaticValue::Unknown
            }
            _ => StaticValue::Unknown,
        };
        let span = if matches!(known, StaticValue::Literal(_)) {
            right.span
        } else {
            left.span.start..right.span.end
        };
        Seen { known, span }
    }

    pub(super) fn name(&mut self, token: &TokenReference) -> Seen {
        let (name, span) = (word(token), span(token));
        let known = if let Some(index) = self.local(&name) {
            self.variables[index].known.clone()
        } else if let Some(known) = self.globals.get(&name) {
            known.clone()
        } else if name == "game" {
            StaticValue::object("Game")
        } else if LUA_GLOBALS.contains(&&*name) || ENGINE_GLOBALS.contains(&&*name) {
            StaticValue::Builtin(name)
        } else {
            self.free_names.push((name, span.clone()));
            StaticValue::Unknown
        };
        Seen { known, span }
    }

    fn table(&mut self, constructor: &'a TableConstructor) -> Seen {
        let mut table = TableLiteral {
            fields: Vec::new(),
            items: Vec::new(),
            made: self.time,
        };
        for field in constructor.fields() {
            match field {
                Field::NameKey { key, value, .. } => {
                    table.fields.push((key_of(key), self.value(value)))
                }
                Field::ExpressionKey { key, value, .. } => {
                    table.fields.push((self.value(key), self.value(value)))
                }
                Field::NoKey(item) => table.items.push(self.value(item)),
                _ => {}
            }
        }
        self.tables.push(table);
        Seen {
            known: StaticValue::Table(self.tables.len() - 1),
            span: span(constructor.braces()),
        }
    }

    /// A name or a bracketed expression, followed by fields and calls.
    pub(super) fn chain(&mut self, prefix: &'a Prefix, suffixes: &[&'a Suffix]) -> Seen {
        let mut seen = match prefix {
            Prefix::Name(name) => self.name(name),
            Prefix::Expression(expression) => self.value(expression),
            _ => Seen::default(),
        };
        for suffix in suffixes {
            let (known, last) = match suffix {
                Suffix::Index(Index::Dot { name, .. }) => {
                    (self.field(&seen, &key_of(name)), span(name))
                }
                Suffix::Index(Index::Brackets {
                    expression,
                    brackets,
                }) => {
                    let key = self.value(expression);
                    (self.field(&seen, &key), span(brackets))
                }
                Suffix::Call(Call::AnonymousCall(arguments)) => {
                    let (arguments, last) = self.arguments(arguments);
                    (self.call(&seen, &arguments), last)
                }
                Suffix::Call(Call::MethodCall(call)) => {
                    let (arguments, last) = self.arguments(call.args());
                    (
                        self.call_method(&seen, &word(call.name()), &span(call.name()), &arguments),
                        last,
                    )
                }
                _ => (StaticValue::Unknown, seen.span.clone()),
            };
            seen = Seen {
                known,
                span: seen.span.start..last.end,
            };
        }
        seen
    }

    fn arguments(&mut self, arguments: &'a FunctionArgs) -> (Vec<Seen>, super::Span) {
        let only = match arguments {
            FunctionArgs::Parentheses {
                arguments,
                parentheses,
            } => {
                return (self.values(arguments.iter()), span(parentheses));
            }
            FunctionArgs::String(token) => literal(token),
            FunctionArgs::TableConstructor(table) => self.table(table),
            _ => Seen::default(),
        };
        (vec![only.clone()], only.span)
    }

    /// After a test of what a variable holds, its branches may treat it as anything.
    pub(super) fn forget(&mut self, variable: &Seen) {
        if let Some(index) = self.local(self.text(&variable.span)) {
            self.variables[index].known = StaticValue::Unknown;
        }
    }
}

fn literal(token: &TokenReference) -> Seen {
    let known = match token.token_type() {
        TokenType::StringLiteral { literal, .. } if !literal.contains('\\') => {
            StaticValue::Literal(literal.to_string())
        }
        _ => StaticValue::Unknown,
    };
    Seen {
        known,
        span: span(token),
    }
}
