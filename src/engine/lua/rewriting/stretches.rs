//! Makes long stretches of code pay in steps, though they have no call or loop in them.
//!
//! Each piece of code has a weight, of which one is about the time of an addition. A step pays for
//! [`WEIGHT_PER_STEP`], and a charge goes before each statement that would take the code past that.

use full_moon::ast::{
    Ast, BinOp, Block, Expression, FunctionBody, FunctionCall, GenericFor, Index, LastStmt,
    LocalAssignment, LocalFunction, NumericFor, Parameter, Prefix, Stmt, Suffix, UnOp, Var,
};
use full_moon::node::Node;
use full_moon::tokenizer::TokenReference;
use full_moon::visitors::Visitor;
use rustc_hash::FxHashSet;

use super::edits::Edits;
use super::operators::may_be_string;
use super::survey::Survey;
use crate::engine::lua::hooks::STRETCH;
use crate::engine::lua::syntax::span;

const WEIGHT_PER_STEP: usize = 128;
/// A global is found by way of a metatable.
const GLOBAL_WEIGHT: usize = 14;
/// An index or an operator's hook may call the engine.
const CALLBACK_WEIGHT: usize = 12;
/// A new table or function must be allocated and collected.
const ALLOCATION_WEIGHT: usize = 20;

pub fn add_hooks(tree: &Ast, survey: &Survey, edits: &mut Edits) {
    let mut weigher = Weigher {
        edits,
        are_operands_hooked: survey.may_have_long_strings,
        local_names: FxHashSet::default(),
        block: BlockWeights::default(),
        outer_blocks: Vec::new(),
    };
    weigher.visit_ast(tree);
}

struct Weigher<'a> {
    edits: &'a mut Edits,
    are_operands_hooked: bool,
    /// The name of every local so far, in scope or not.
    local_names: FxHashSet<String>,
    block: BlockWeights,
    outer_blocks: Vec<BlockWeights>,
}

#[derive(Default)]
struct BlockWeights {
    /// What the block's earlier statements have left unpaid.
    unpaid: usize,
    /// The expressions of the statement that is being weighed.
    expressions: usize,
    /// The most that any block inside that statement has left unpaid.
    heaviest_branch: usize,
}

impl Weigher<'_> {
    fn enter_block(&mut self) {
        let outer = std::mem::take(&mut self.block);
        self.outer_blocks.push(outer);
    }

    /// Returns what the block has left unpaid.
    fn leave_block(&mut self) -> usize {
        let unpaid = self.block.unpaid;
        self.block = self.outer_blocks.pop().unwrap_or_default();
        unpaid
    }

    /// `sure_steps` are those that Lua itself will count for the statement.
    fn finish_statement(&mut self, statement: &impl Node, sure_steps: usize) {
        let block = std::mem::take(&mut self.block);
        let weight = block.unpaid + 1 + block.expressions + block.heaviest_branch;
        let weight = weight.saturating_sub(sure_steps * WEIGHT_PER_STEP);
        if weight >= WEIGHT_PER_STEP
            && let Some(start) = statement.start_position()
        {
            self.charge(start.bytes(), weight);
        }
        self.block.unpaid = weight % WEIGHT_PER_STEP;
    }

    /// A loop's condition is worked out again for each pass. `opening` starts the loop's body.
    fn charge_condition(&mut self, opening: &TokenReference) {
        if self.block.expressions >= WEIGHT_PER_STEP {
            self.charge(span(opening).end, self.block.expressions);
        }
    }

    fn charge(&mut self, offset: usize, weight: usize) {
        // The call to the hook is a step itself.
        let steps = weight / WEIGHT_PER_STEP - 1;
        self.edits
            .insert_statement(offset, &format!("{STRETCH}({steps})"));
    }

    fn declare<'t>(&mut self, names: impl IntoIterator<Item = &'t TokenReference>) {
        for name in names {
            self.local_names.insert(name.token().to_string());
        }
    }

    fn weigh_name(&mut self, name: &TokenReference) {
        if !self.local_names.contains(&name.token().to_string()) {
            self.block.expressions += GLOBAL_WEIGHT;
        }
    }

    fn operator_weight(&self, left: &Expression, operator: &BinOp, right: &Expression) -> usize {
        let hooks_weight = self.hook_weight(left) + self.hook_weight(right);
        match operator {
            BinOp::And(_) | BinOp::Or(_) | BinOp::TwoEqual(_) | BinOp::TildeEqual(_) => 1,
            BinOp::Caret(_) | BinOp::Percent(_) | BinOp::DoubleSlash(_) => {
                CALLBACK_WEIGHT + hooks_weight
            }
            _ => 1 + hooks_weight,
        }
    }

    fn hook_weight(&self, operand: &Expression) -> usize {
        let is_hooked = self.are_operands_hooked && may_be_string(operand);
        if is_hooked { CALLBACK_WEIGHT } else { 0 }
    }
}

impl Visitor for Weigher<'_> {
    fn visit_block(&mut self, block: &Block) {
        self.enter_block();
        let mut needs_separator = false;
        for (statement, semicolon) in block.stmts_with_semicolon() {
            if needs_separator
                && starts_with_bracket(statement)
                && let Some(start) = statement.start_position()
            {
                self.edits.separate_statement(start.bytes());
            }
            needs_separator = semicolon.is_none();
        }
    }

    fn visit_block_end(&mut self, _: &Block) {
        let unpaid = self.leave_block();
        self.block.heaviest_branch = self.block.heaviest_branch.max(unpaid);
    }

    fn visit_function_body(&mut self, body: &FunctionBody) {
        self.block.expressions += ALLOCATION_WEIGHT;
        self.enter_block();
        for parameter in body.parameters() {
            if let Parameter::Name(name) = parameter {
                self.declare([name]);
            }
        }
    }

    /// What a function leaves unpaid is covered by the step of its return.
    fn visit_function_body_end(&mut self, _: &FunctionBody) {
        self.leave_block();
    }

    fn visit_stmt_end(&mut self, statement: &Stmt) {
        let mut sure_steps = 0;
        match statement {
            Stmt::While(looping) => self.charge_condition(looping.do_token()),
            Stmt::Repeat(looping) => self.charge_condition(looping.repeat_token()),
            Stmt::FunctionCall(call) => sure_steps = count_calls(call),
            Stmt::CompoundAssignment(assignment) => {
                self.block.expressions += self.hook_weight(assignment.rhs());
            }
            _ => {}
        }
        self.finish_statement(statement, sure_steps);
    }

    fn visit_last_stmt_end(&mut self, statement: &LastStmt) {
        self.finish_statement(statement, 0);
    }

    fn visit_expression(&mut self, expression: &Expression) {
        self.block.expressions += match expression {
            Expression::TableConstructor(_) => ALLOCATION_WEIGHT,
            Expression::BinaryOperator { lhs, binop, rhs } => self.operator_weight(lhs, binop, rhs),
            Expression::UnaryOperator {
                unop: UnOp::Minus(_),
                expression,
            } => 1 + self.hook_weight(expression),
            _ => 1,
        };
    }

    fn visit_index(&mut self, _: &Index) {
        self.block.expressions += CALLBACK_WEIGHT;
    }

    fn visit_var(&mut self, variable: &Var) {
        if let Var::Name(name) = variable {
            self.weigh_name(name);
        }
    }

    fn visit_prefix(&mut self, prefix: &Prefix) {
        if let Prefix::Name(name) = prefix {
            self.weigh_name(name);
        }
    }

    fn visit_local_assignment(&mut self, locals: &LocalAssignment) {
        self.block.expressions += locals.names().len();
        self.declare(locals.names());
    }

    fn visit_local_function(&mut self, local: &LocalFunction) {
        self.declare([local.name()]);
    }

    fn visit_numeric_for(&mut self, looping: &NumericFor) {
        self.declare([looping.index_variable()]);
    }

    fn visit_generic_for(&mut self, looping: &GenericFor) {
        self.declare(looping.names());
    }
}

fn count_calls(chain: &FunctionCall) -> usize {
    let is_call = |suffix: &&Suffix| matches!(suffix, Suffix::Call(_));
    chain.suffixes().filter(is_call).count()
}

fn starts_with_bracket(statement: &Stmt) -> bool {
    let prefix = match statement {
        Stmt::FunctionCall(call) => Some(call.prefix()),
        Stmt::Assignment(assignment) => assignment.variables().iter().next().and_then(prefix_of),
        Stmt::CompoundAssignment(assignment) => prefix_of(assignment.lhs()),
        _ => None,
    };
    matches!(prefix, Some(Prefix::Expression(_)))
}

fn prefix_of(variable: &Var) -> Option<&Prefix> {
    match variable {
        Var::Expression(path) => Some(path.prefix()),
        _ => None,
    }
}
