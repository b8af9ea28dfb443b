//! Working out what is known of an expression: names, tables, operators, and chains of fields and
//! calls. Mistakes are reported on the way.

use full_moon::ast::punctuated::Punctuated;
use full_moon::ast::{
    BinOp, Call, Expression, Field, FunctionArgs, Index, Prefix, Suffix, TableConstructor, UnOp,
    Var,
};
use full_moon::tokenizer::{TokenReference, TokenType};

use super::linter::{Linter, LiteralField, TableLiteral};
use super::values::{Span, SpannedValue, StaticValue, token_text};
use crate::engine::lua::api::needs_colon;
use crate::engine::lua::syntax::span;
use crate::engine::lua::vocabulary::{ENGINE_GLOBALS, LUA_GLOBALS};

impl<'a> Linter<'a> {
    pub(super) fn evaluate_all(
        &mut self,
        expressions: &'a Punctuated<Expression>,
    ) -> Vec<SpannedValue> {
        expressions
            .iter()
            .map(|expression| self.evaluate(expression))
            .collect()
    }

    /// Evaluates a condition or an operand. A method that isn't called is a mistake there, since it
    /// is always true.
    pub(super) fn evaluate_condition(&mut self, expression: &'a Expression) -> SpannedValue {
        let condition = self.evaluate(expression);
        if let StaticValue::Method { name, .. } = &condition.value {
            self.report(needs_colon(name), &condition.span);
        }
        condition
    }

    pub(super) fn evaluate(&mut self, expression: &'a Expression) -> SpannedValue {
        self.spend_fuel(1);
        match expression {
            Expression::Parentheses { expression, .. }
            | Expression::TypeAssertion { expression, .. } => self.evaluate(expression),
            Expression::BinaryOperator { lhs, binop, rhs } => self.evaluate_binary(lhs, binop, rhs),
            Expression::UnaryOperator { unop, expression } => self.evaluate_unary(unop, expression),
            Expression::Function(function) => {
                let value = StaticValue::Function(self.define_function(function.body()));
                SpannedValue::new(value, span(function.function_token()))
            }
            Expression::FunctionCall(call) => self.evaluate_chain(call.prefix(), call.suffixes()),
            Expression::Var(Var::Expression(path)) => {
                self.evaluate_chain(path.prefix(), path.suffixes())
            }
            Expression::Var(Var::Name(name)) => self.evaluate_name(name),
            Expression::TableConstructor(table) => self.evaluate_table(table),
            Expression::String(token) => string_literal(token),
            Expression::Number(token) => SpannedValue::new(StaticValue::Number, span(token)),
            Expression::Symbol(token) if token_text(token) == "nil" => {
                SpannedValue::new(StaticValue::Nil, span(token))
            }
            _ => SpannedValue::new(StaticValue::Unknown, span(expression)),
        }
    }

    fn evaluate_unary(&mut self, operator: &UnOp, operand: &'a Expression) -> SpannedValue {
        let operand = self.evaluate_condition(operand);
        let value = match operator {
            UnOp::Not(_) => StaticValue::Unknown,
            _ => StaticValue::Number,
        };
        SpannedValue::new(value, span(operator.token()).start..operand.span.end)
    }

    fn evaluate_binary(
        &mut self,
        left: &'a Expression,
        operator: &BinOp,
        right: &'a Expression,
    ) -> SpannedValue {
        let left = self.evaluate_condition(left);
        let right = self.evaluate_condition(right);
        let value = match operator {
            BinOp::And(_) => right.value,
            BinOp::Or(_) => left.value.merge(&right.value),
            BinOp::TwoEqual(_) | BinOp::TildeEqual(_) => {
                self.check_comparison(&left.value, &right);
                self.check_comparison(&right.value, &left);
                StaticValue::Unknown
            }
            _ => StaticValue::Unknown,
        };
        // A complaint about the word in `ready and "word"` should point at the word alone.
        let span = match value {
            StaticValue::Literal(_) => right.span,
            _ => left.span.start..right.span.end,
        };
        SpannedValue::new(value, span)
    }

    pub(super) fn evaluate_name(&mut self, token: &TokenReference) -> SpannedValue {
        let name = token_text(token);
        let value = if let Some(index) = self.find_local(&name) {
            self.variables[index].value.clone()
        } else if let Some(value) = self.globals.get(&name) {
            value.clone()
        } else if name == "game" {
            StaticValue::object("Game")
        } else if LUA_GLOBALS.contains(&name.as_str()) || ENGINE_GLOBALS.contains(&name.as_str()) {
            StaticValue::Builtin(name)
        } else {
            self.unresolved_names.push((name, span(token)));
            StaticValue::Unknown
        };
        SpannedValue::new(value, span(token))
    }

    fn evaluate_table(&mut self, constructor: &'a TableConstructor) -> SpannedValue {
        let mut table = TableLiteral {
            fields: Vec::new(),
            items: Vec::new(),
            created: self.time,
        };
        for field in constructor.fields() {
            match field {
                Field::NameKey { key, value, .. } => table.fields.push(LiteralField {
                    key: SpannedValue::key_from_name(key),
                    value: self.evaluate(value),
                }),
                Field::ExpressionKey { key, value, .. } => table.fields.push(LiteralField {
                    key: self.evaluate(key),
                    value: self.evaluate(value),
                }),
                Field::NoKey(item) => table.items.push(self.evaluate(item)),
                _ => {}
            }
        }
        let index = self.tables.len();
        self.tables.push(table);
        SpannedValue::new(StaticValue::Table(index), span(constructor.braces()))
    }

    /// Evaluates a name or a bracketed expression that is followed by fields and calls.
    pub(super) fn evaluate_chain(
        &mut self,
        prefix: &'a Prefix,
        suffixes: impl IntoIterator<Item = &'a Suffix>,
    ) -> SpannedValue {
        let mut chain = match prefix {
            Prefix::Name(name) => self.evaluate_name(name),
            Prefix::Expression(expression) => self.evaluate(expression),
            _ => SpannedValue::default(),
        };
        for suffix in suffixes {
            let result = self.apply_suffix(&chain, suffix);
            chain.value = result.value;
            chain.span.end = result.span.end;
        }
        chain
    }

    /// Reads one field of `owner`, or makes one call. The result ends where the suffix does.
    fn apply_suffix(&mut self, owner: &SpannedValue, suffix: &'a Suffix) -> SpannedValue {
        match suffix {
            Suffix::Index(Index::Dot { name, .. }) => {
                let key = SpannedValue::key_from_name(name);
                SpannedValue::new(self.read_field(owner, &key), span(name))
            }
            Suffix::Index(Index::Brackets {
                expression,
                brackets,
            }) => {
                let key = self.evaluate(expression);
                SpannedValue::new(self.read_field(owner, &key), span(brackets))
            }
            Suffix::Call(Call::AnonymousCall(arguments)) => {
                let (arguments, arguments_span) = self.evaluate_arguments(arguments);
                SpannedValue::new(self.call(owner, &arguments), arguments_span)
            }
            Suffix::Call(Call::MethodCall(call)) => {
                let (arguments, arguments_span) = self.evaluate_arguments(call.args());
                let name = token_text(call.name());
                let result = self.call_method(owner, &name, &span(call.name()), &arguments);
                SpannedValue::new(result, arguments_span)
            }
            _ => SpannedValue::new(StaticValue::Unknown, owner.span.clone()),
        }
    }

    /// The arguments of a call, and the span of them all.
    fn evaluate_arguments(&mut self, arguments: &'a FunctionArgs) -> (Vec<SpannedValue>, Span) {
        let only_argument = match arguments {
            FunctionArgs::Parentheses {
                arguments,
                parentheses,
            } => return (self.evaluate_all(arguments), span(parentheses)),
            FunctionArgs::String(token) => string_literal(token),
            FunctionArgs::TableConstructor(table) => self.evaluate_table(table),
            _ => SpannedValue::default(),
        };
        let span = only_argument.span.clone();
        (vec![only_argument], span)
    }
}

/// Escapes aren't decoded, so a string that has one is unknown.
fn string_literal(token: &TokenReference) -> SpannedValue {
    let value = match token.token_type() {
        TokenType::StringLiteral { literal, .. } if !literal.contains('\\') => {
            StaticValue::Literal(literal.to_string())
        }
        _ => StaticValue::Unknown,
    };
    SpannedValue::new(value, span(token))
}
