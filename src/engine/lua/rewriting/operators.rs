//! Puts hooks on the operands that may be long strings, and on those whose result may differ in
//! Lua 5.4.

use full_moon::ast::{
    Ast, BinOp, Call, CompoundAssignment, CompoundOp, Expression, FunctionArgs, FunctionCall,
    NumericFor, Prefix, Suffix, UnOp,
};
use full_moon::visitors::Visitor;

use super::edits::Edits;
use super::survey::Survey;
use super::values::is_ellipsis;
use crate::engine::lua::hooks::{DIVISOR, EQUAL, FLOAT_AS_TEXT, HUGE_INTEGER, OPERAND};
use crate::engine::lua::syntax::span;

/// Numbers hold every whole number up to this one.
const LARGEST_EXACT_INTEGER: u128 = 1 << f64::MANTISSA_DIGITS;
/// The globals whose functions read their arguments as numbers, and aren't metered.
const NUMBER_READERS: &[&str] = &["bit32", "math", "select"];

pub fn add_hooks(tree: &Ast, survey: &Survey, edits: &mut Edits) {
    OperatorFinder { edits, survey }.visit_ast(tree);
}

struct OperatorFinder<'a> {
    edits: &'a mut Edits,
    survey: &'a Survey,
}

impl OperatorFinder<'_> {
    fn hook_binary(
        &mut self,
        whole: &Expression,
        left: &Expression,
        operator: &BinOp,
        right: &Expression,
    ) {
        match operator {
            BinOp::And(_) | BinOp::Or(_) => {}
            BinOp::TwoDots(_) => {
                self.hook_text(left);
                self.hook_text(right);
            }
            BinOp::TwoEqual(token) => self.hook_equality(whole, span(token), EQUAL),
            BinOp::TildeEqual(token) => {
                self.hook_equality(whole, span(token), &format!("not {EQUAL}"));
            }
            BinOp::Percent(_) | BinOp::DoubleSlash(_) => {
                self.hook_operand(left);
                self.hook_divisor(right);
            }
            _ if is_arithmetic(operator) => {
                self.hook_operand(left);
                self.hook_operand(right);
            }
            // Comparing two strings takes as long as the shorter, so one hook is enough.
            _ if may_be_string(left) => self.hook_operand(right),
            _ => {}
        }
    }

    fn hook_equality(&mut self, whole: &Expression, operator: std::ops::Range<usize>, hook: &str) {
        if self.survey.has_equality_metamethod {
            self.edits.call_with(hook, whole);
            self.edits.replace(operator, ",");
        }
    }

    fn hook_operand(&mut self, operand: &Expression) {
        if self.survey.may_have_long_strings && may_be_string(operand) {
            self.edits.index_by(OPERAND, operand);
        }
    }

    fn hook_divisor(&mut self, divisor: &Expression) {
        let is_plainly_not_zero =
            matches!(divisor, Expression::Number(token) if token.token().to_string() != "0");
        if !is_plainly_not_zero {
            self.edits.index_by(DIVISOR, divisor);
        }
    }

    fn hook_text(&mut self, value: &Expression) {
        if is_float(value) {
            self.edits.index_by(FLOAT_AS_TEXT, value);
        }
    }
}

impl Visitor for OperatorFinder<'_> {
    fn visit_expression(&mut self, expression: &Expression) {
        match expression {
            Expression::BinaryOperator { lhs, binop, rhs } => {
                self.hook_binary(expression, lhs, binop, rhs);
            }
            Expression::UnaryOperator {
                unop: UnOp::Minus(_),
                expression,
            } => self.hook_operand(expression),
            Expression::Number(token) if is_huge_integer(&token.token().to_string()) => {
                self.edits.index_by(HUGE_INTEGER, expression);
            }
            _ => {}
        }
    }

    fn visit_compound_assignment(&mut self, assignment: &CompoundAssignment) {
        match assignment.compound_operator() {
            CompoundOp::PercentEqual(_) | CompoundOp::DoubleSlashEqual(_) => {
                self.hook_divisor(assignment.rhs());
            }
            _ => self.hook_operand(assignment.rhs()),
        }
    }

    fn visit_numeric_for(&mut self, statement: &NumericFor) {
        self.hook_operand(statement.start());
        self.hook_operand(statement.end());
        if let Some(step) = statement.step() {
            self.hook_operand(step);
        }
    }

    fn visit_function_call(&mut self, call: &FunctionCall) {
        let Prefix::Name(name) = call.prefix() else {
            return;
        };
        let name = name.token().to_string();
        for argument in first_arguments(call) {
            // A hook would keep only the first of several values.
            let may_be_several =
                matches!(argument, Expression::FunctionCall(_)) || is_ellipsis(argument);
            if name == "tostring" {
                self.hook_text(argument);
            } else if NUMBER_READERS.contains(&name.as_str()) && !may_be_several {
                self.hook_operand(argument);
            }
        }
    }
}

/// The arguments of the first call in a chain of fields and calls.
fn first_arguments(call: &FunctionCall) -> Vec<&Expression> {
    let mut suffixes = call.suffixes();
    let first_call = suffixes.find(|suffix| matches!(suffix, Suffix::Call(_)));
    if let Some(Suffix::Call(Call::AnonymousCall(written))) = first_call
        && let FunctionArgs::Parentheses { arguments, .. } = written.as_ref()
    {
        return arguments.iter().collect();
    }
    Vec::new()
}

fn is_arithmetic(operator: &BinOp) -> bool {
    matches!(
        operator,
        BinOp::Plus(_)
            | BinOp::Minus(_)
            | BinOp::Star(_)
            | BinOp::Slash(_)
            | BinOp::DoubleSlash(_)
            | BinOp::Percent(_)
            | BinOp::Caret(_)
    )
}

pub fn may_be_string(expression: &Expression) -> bool {
    match expression {
        Expression::Number(_) | Expression::UnaryOperator { .. } => false,
        Expression::BinaryOperator { binop, .. } => !is_arithmetic(binop),
        Expression::Parentheses { expression, .. } => may_be_string(expression),
        _ => true,
    }
}

/// Whether the expression plainly gives a float in Lua 5.4.
fn is_float(expression: &Expression) -> bool {
    match expression {
        Expression::Number(token) => {
            let written = token.token().to_string().to_lowercase();
            !written.starts_with("0x") && written.contains(['.', 'e'])
        }
        Expression::BinaryOperator {
            binop: BinOp::Slash(_) | BinOp::Caret(_),
            ..
        } => true,
        Expression::BinaryOperator { lhs, binop, rhs } if is_arithmetic(binop) => {
            is_float(lhs) || is_float(rhs)
        }
        Expression::Parentheses { expression, .. }
        | Expression::UnaryOperator {
            unop: UnOp::Minus(_),
            expression,
        } => is_float(expression),
        _ => false,
    }
}

fn is_huge_integer(written: &str) -> bool {
    let value = match written.to_lowercase().strip_prefix("0x") {
        Some(digits) => u128::from_str_radix(digits, 16),
        None => written.parse(),
    };
    value.is_ok_and(|value| value > LARGEST_EXACT_INTEGER)
}
