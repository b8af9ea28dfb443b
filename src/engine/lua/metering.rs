//! Lua counts a step for each call and loop pass. This makes the work within one step count too.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;
use std::sync::{Arc, LazyLock};

use full_moon::ast::{BinOp, CompoundOp, Expression};
use full_moon::node::Node;
use full_moon::tokenizer::{Token, TokenType};
use full_moon::visitors::Visitor;
use mlua::chunk::{ChunkMode, Compiler};
use mlua::{Function, Table};

use super::errors::{self, LuaCallError};
use super::machine::MachineCore;
use super::sandbox::{binding, out_of_steps};
use super::syntax::{span, with_tree};
use crate::base::Text;
use crate::base::source::{Diagnostic, Location, SourceFile};

pub const LONGEST_STRING: usize = 100_000;
/// Bytes that a library function handles for one step.
pub const WORK_PER_STEP: usize = 8;
/// A use of the engine's objects; the values that pass either way cost a step each on top.
pub const STEPS_PER_ENGINE_CALL: u64 = 4;
/// The global through which the result of every `..` passes.
const JOINED: &str = "__joined";

static LIBRARIES: LazyLock<Vec<u8>> = LazyLock::new(|| {
    Compiler::new()
        .compile(include_str!("metered.lua"))
        .expect("it depends on no input")
});

/// Meters the libraries in place, and returns a function that copies a value deeply.
pub(super) fn install(host: &Rc<MachineCore>, globals: &Table) -> mlua::Result<Function> {
    let spend = binding(host, |host, steps: f64| {
        match host.take_steps(steps.min(u32::MAX.into()) as u64) {
            true => Ok(()),
            false => Err(out_of_steps()),
        }
    })?;
    let refuse = binding(host, |_, ()| {
        Err::<(), _>(LuaCallError::new(too_long()).fatal())
    })?;
    let chunk = host
        .lua
        .load(&LIBRARIES[..])
        .set_mode(ChunkMode::Binary)
        .set_name("=prelude");
    let (made, copy, tonumber, unpack): (Function, Function, Function, Function) =
        chunk.call((spend, refuse, LONGEST_STRING, WORK_PER_STEP))?;
    [(JOINED, made), ("tonumber", tonumber), ("unpack", unpack)]
        .into_iter()
        .try_for_each(|(name, function)| globals.set(name, function))?;
    Ok(copy)
}

fn too_long() -> Text {
    text!(
        "a string may take {LONGEST_STRING} bytes of memory",
        "一个字符串最多占用 {LONGEST_STRING} 字节内存"
    )
}

/// Compiles a script so that its `..` is metered, which Lua has no hook for. Lines stay where they are.
pub(super) fn compile(file: &Arc<SourceFile>) -> Result<Vec<u8>, Diagnostic> {
    let compile = |text: &str| {
        Compiler::new()
            .compile(text)
            .map_err(|error| errors::syntax_error(&error, file))
    };
    let bytecode = compile(&file.text)?;
    match with_metered_joins(file)? {
        Cow::Borrowed(_) => Ok(bytecode),
        Cow::Owned(text) => compile(&text),
    }
}

fn with_metered_joins(file: &Arc<SourceFile>) -> Result<Cow<'_, str>, Diagnostic> {
    let text = &file.text;
    if text.len() <= LONGEST_STRING && !text.replace("...", "").contains("..") {
        return Ok(text.into());
    }
    let find = |tree: &full_moon::ast::Ast| {
        let mut joins = Joins::default();
        joins.visit_ast(tree);
        joins
    };
    let Joins {
        mut insertions,
        refusal,
        ..
    } = with_tree(text, find).unwrap_or_else(|| Joins {
        refusal: Some((not_plain_lua(), 0..0)),
        ..Joins::default()
    });
    if let Some((message, span)) = refusal {
        return Err(Diagnostic::error(message).at(Location {
            file: file.clone(),
            span,
        }));
    }
    insertions.sort_unstable();
    let (mut metered, mut done) = (String::new(), 0);
    for (at, opens) in insertions {
        metered += &text[std::mem::replace(&mut done, at)..at];
        metered.extend(if opens {
            [" ", JOINED, "("]
        } else {
            [")", "", ""]
        });
    }
    Ok((metered + &text[done..]).into())
}

fn not_plain_lua() -> Text {
    text!(
        "this script uses syntax that Lua 5.1 doesn't have",
        "此脚本使用了 Lua 5.1 没有的语法"
    )
}

#[derive(Default)]
struct Joins {
    /// Where a join starts (true) or ends.
    insertions: Vec<(usize, bool)>,
    /// The addresses of right operands that continue a join, since Lua joins a whole chain in one go.
    continuations: Vec<usize>,
    refusal: Option<(Text, Range<usize>)>,
}

impl Visitor for Joins {
    fn visit_expression(&mut self, expression: &Expression) {
        let Expression::BinaryOperator {
            binop: BinOp::TwoDots(_),
            rhs,
            ..
        } = expression
        else {
            return;
        };
        if self
            .continuations
            .pop_if(|next| *next == address(expression))
            .is_none()
        {
            let spans = expression.tokens().map(span);
            let whole = spans
                .reduce(|one, other| one.start.min(other.start)..one.end.max(other.end))
                .unwrap_or_default();
            self.insertions
                .extend([(whole.start, true), (whole.end, false)]);
        }
        if matches!(
            **rhs,
            Expression::BinaryOperator {
                binop: BinOp::TwoDots(_),
                ..
            }
        ) {
            self.continuations.push(address(rhs));
        }
    }

    fn visit_compound_op(&mut self, operator: &CompoundOp) {
        if let CompoundOp::TwoDotsEqual(token) = operator {
            let message = text!(
                "scripts are Lua 5.1: write `a = a .. b`",
                "脚本使用 Lua 5.1：请写作 `a = a .. b`"
            );
            self.refusal = Some((message, span(token)));
        }
    }

    fn visit_string_literal(&mut self, token: &Token) {
        if matches!(token.token_type(), TokenType::StringLiteral { literal, .. } if literal.len() > LONGEST_STRING)
        {
            self.refusal = Some((
                too_long(),
                token.start_position().bytes()..token.end_position().bytes(),
            ));
        }
    }
}

fn address(expression: &Expression) -> usize {
    std::ptr::from_ref(expression).addr()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_chain_of_joins_is_wrapped_once() {
        for (text, expected) in [
            (
                "return'杀'..a[1]..f{b..c}",
                "return __joined('杀'..a[1]..f{ __joined(b..c)})",
            ),
            (
                "x = (a .. b) .. -- 注\n c:d() == e",
                "x =  __joined(( __joined(a .. b)) .. -- 注\n c:d()) == e",
            ),
            (
                "x = #a + 1 .. [[\n字]] -- ..",
                "x =  __joined(#a + 1 .. [[\n字]]) -- ..",
            ),
            ("f(...)", "f(...)"),
        ] {
            let file = Arc::new(SourceFile::new(String::new(), text));
            assert_eq!(with_metered_joins(&file).unwrap(), expected);
        }
    }
}
