//! Makes each chain of `..` pay for the length of its result.

use full_moon::ast::{Ast, BinOp, Expression};
use full_moon::visitors::Visitor;

use super::edits::Edits;
use crate::engine::lua::hooks::JOINED;

pub fn add_hooks(tree: &Ast, edits: &mut Edits) {
    let mut finder = JoinFinder {
        edits,
        continuations: Vec::new(),
    };
    finder.visit_ast(tree);
}

struct JoinFinder<'a> {
    edits: &'a mut Edits,
    /// The addresses of joins that continue a chain, as `b .. c` does in `a .. b .. c`. They get no
    /// call of their own, since Lua joins a whole chain in one go.
    continuations: Vec<usize>,
}

impl Visitor for JoinFinder<'_> {
    fn visit_expression(&mut self, expression: &Expression) {
        let Some(right) = right_side_of_join(expression) else {
            return;
        };
        if self.continuations.last() == Some(&address(expression)) {
            self.continuations.pop();
        } else {
            self.edits.call_with(JOINED, expression);
        }
        if right_side_of_join(right).is_some() {
            self.continuations.push(address(right));
        }
    }
}

/// The `b` of `a .. b`, or `None` for any other expression.
fn right_side_of_join(expression: &Expression) -> Option<&Expression> {
    match expression {
        Expression::BinaryOperator {
            binop: BinOp::TwoDots(_),
            rhs,
            ..
        } => Some(rhs),
        _ => None,
    }
}

fn address(expression: &Expression) -> usize {
    std::ptr::from_ref(expression).addr()
}
