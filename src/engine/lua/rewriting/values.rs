//! Makes a script pay for passing on many values, and for the empty slots that a `for` skips.

use full_moon::ast::{Ast, Expression, FunctionCall, GenericFor, Prefix, Return};
use full_moon::tokenizer::{Symbol, Token, TokenType};
use full_moon::visitors::Visitor;

use super::edits::Edits;
use super::survey::Survey;
use crate::engine::lua::hooks::{PASSED, WALKED};

pub fn add_hooks(tree: &Ast, survey: &Survey, edits: &mut Edits) {
    let mut uses = IpairsUses::default();
    uses.visit_ast(tree);
    let mut finder = ValueFinder {
        edits,
        may_have_many_values: survey.may_have_many_values,
        is_ipairs_standard: uses.mentions == uses.loops,
    };
    finder.visit_ast(tree);
}

struct ValueFinder<'a> {
    edits: &'a mut Edits,
    may_have_many_values: bool,
    /// Whether the script can't have given the name `ipairs` to something else.
    is_ipairs_standard: bool,
}

impl Visitor for ValueFinder<'_> {
    fn visit_expression(&mut self, expression: &Expression) {
        if is_ellipsis(expression) {
            self.edits.call_with(PASSED, expression);
        }
    }

    /// `return f()` copies all that `f` returns, and `return x, f()` can make that more each time.
    fn visit_return(&mut self, statement: &Return) {
        let values = statement.returns();
        if let Some(call @ Expression::FunctionCall(_)) = values.iter().last()
            && (self.may_have_many_values || values.len() > 1)
        {
            self.edits.call_with(PASSED, call);
        }
    }

    /// `ipairs` skips nothing, so the commonest loop needs no hook.
    fn visit_generic_for(&mut self, statement: &GenericFor) {
        if !(self.is_ipairs_standard && is_over_ipairs(statement)) {
            self.edits.call_with(WALKED, statement.expressions());
        }
    }
}

#[derive(Default)]
struct IpairsUses {
    mentions: usize,
    loops: usize,
}

impl Visitor for IpairsUses {
    fn visit_identifier(&mut self, token: &Token) {
        if is_ipairs(token) {
            self.mentions += 1;
        }
    }

    fn visit_generic_for(&mut self, statement: &GenericFor) {
        if is_over_ipairs(statement) {
            self.loops += 1;
        }
    }
}

pub fn is_ellipsis(expression: &Expression) -> bool {
    matches!(expression, Expression::Symbol(token) if token.is_symbol(Symbol::Ellipsis))
}

fn is_over_ipairs(statement: &GenericFor) -> bool {
    match statement.expressions().iter().next() {
        Some(Expression::FunctionCall(call)) => is_call_of_ipairs(call),
        _ => false,
    }
}

fn is_call_of_ipairs(call: &FunctionCall) -> bool {
    let starts_so = matches!(call.prefix(), Prefix::Name(name) if is_ipairs(name));
    starts_so && call.suffixes().count() == 1
}

fn is_ipairs(token: &Token) -> bool {
    matches!(token.token_type(), TokenType::Identifier { identifier } if identifier.as_str() == "ipairs")
}
