//! Compiles a script so that joining strings costs steps.
//!
//! Lua has no hook for its `..` operator. So the source is rewritten to pass the result of every
//! join through a function that charges for its length. Lines keep their numbers.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use full_moon::ast::{Ast, BinOp, CompoundOp, Expression};
use full_moon::node::Node;
use full_moon::tokenizer::{Token, TokenType};
use full_moon::visitors::Visitor;
use mlua::chunk::Compiler;

use super::limits::LONGEST_STRING;
use super::native_errors::syntax_error;
use super::syntax::{span, with_tree};
use crate::base::Text;
use crate::base::source::{Diagnostic, Location, SourceFile};

/// The global function through which the result of every `..` passes.
pub const JOIN_METER: &str = "__joined";

pub fn compile(file: &Arc<SourceFile>) -> Result<Vec<u8>, Diagnostic> {
    // The text is compiled as written first, which finds syntax errors and bounds its depth.
    let bytecode = compile_text(&file.text, file)?;
    match with_metered_joins(file)? {
        Cow::Borrowed(_) => Ok(bytecode),
        Cow::Owned(rewritten) => compile_text(&rewritten, file),
    }
}

fn compile_text(text: &str, file: &Arc<SourceFile>) -> Result<Vec<u8>, Diagnostic> {
    Compiler::new()
        .compile(text)
        .map_err(|error| syntax_error(&error, file))
}

pub fn string_too_long() -> Text {
    text!(
        "a string may take {LONGEST_STRING} bytes of memory",
        "一个字符串最多占用 {LONGEST_STRING} 字节内存"
    )
}

/// The file's text with each chain of joins wrapped in a call to [`JOIN_METER`].
fn with_metered_joins(file: &Arc<SourceFile>) -> Result<Cow<'_, str>, Diagnostic> {
    let text = &file.text;
    let may_have_long_literal = text.len() > LONGEST_STRING;
    let may_have_join = text.replace("...", "").contains("..");
    if !may_have_long_literal && !may_have_join {
        return Ok(Cow::Borrowed(text));
    }

    let found = with_tree(text, find_joins).unwrap_or_else(|| Err(not_plain_lua()));
    match found {
        Ok(insertions) => Ok(Cow::Owned(insert_calls(text, insertions))),
        Err(RefusedSyntax { message, span }) => {
            let file = file.clone();
            Err(Diagnostic::error(message).at(Location { file, span }))
        }
    }
}

fn find_joins(tree: &Ast) -> Result<Vec<JoinBoundary>, RefusedSyntax> {
    let mut finder = JoinFinder::default();
    finder.visit_ast(tree);
    match finder.refused {
        Some(refused) => Err(refused),
        None => Ok(finder.boundaries),
    }
}

fn insert_calls(text: &str, mut boundaries: Vec<JoinBoundary>) -> String {
    boundaries.sort_unstable();
    let mut rewritten = String::new();
    let mut copied_up_to = 0;
    for JoinBoundary { offset, side } in boundaries {
        rewritten += &text[copied_up_to..offset];
        copied_up_to = offset;
        match side {
            JoinSide::Start => rewritten += &format!(" {JOIN_METER}("),
            JoinSide::End => rewritten += ")",
        }
    }
    rewritten + &text[copied_up_to..]
}

/// Where a chain of joins starts or ends in the text.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct JoinBoundary {
    offset: usize,
    side: JoinSide,
}

/// `End` sorts first, so that one call is closed before the next opens at the same offset.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum JoinSide {
    End,
    Start,
}

/// Code that Lua compiles but that can't be metered.
struct RefusedSyntax {
    message: Text,
    span: Range<usize>,
}

fn not_plain_lua() -> RefusedSyntax {
    let message = text!(
        "this script uses syntax that Lua 5.1 doesn't have",
        "此脚本使用了 Lua 5.1 没有的语法"
    );
    RefusedSyntax {
        message,
        span: 0..0,
    }
}

#[derive(Default)]
struct JoinFinder {
    boundaries: Vec<JoinBoundary>,
    /// The addresses of joins that continue a chain, as `b .. c` does in `a .. b .. c`. They get no
    /// call of their own, since Lua joins a whole chain in one go.
    continuations: Vec<usize>,
    refused: Option<RefusedSyntax>,
}

impl JoinFinder {
    fn add_chain(&mut self, chain: &Expression) {
        let token_spans = chain.tokens().map(span);
        let whole = token_spans.reduce(covering_span).unwrap_or_default();
        self.boundaries.push(JoinBoundary {
            offset: whole.start,
            side: JoinSide::Start,
        });
        self.boundaries.push(JoinBoundary {
            offset: whole.end,
            side: JoinSide::End,
        });
    }
}

impl Visitor for JoinFinder {
    fn visit_expression(&mut self, expression: &Expression) {
        let Some(right) = right_side_of_join(expression) else {
            return;
        };
        if self.continuations.last() == Some(&address(expression)) {
            self.continuations.pop();
        } else {
            self.add_chain(expression);
        }
        if right_side_of_join(right).is_some() {
            self.continuations.push(address(right));
        }
    }

    fn visit_compound_op(&mut self, operator: &CompoundOp) {
        if let CompoundOp::TwoDotsEqual(token) = operator {
            let message = text!(
                "scripts are Lua 5.1: write `a = a .. b`",
                "脚本使用 Lua 5.1：请写作 `a = a .. b`"
            );
            self.refused = Some(RefusedSyntax {
                message,
                span: span(token),
            });
        }
    }

    fn visit_string_literal(&mut self, token: &Token) {
        if let TokenType::StringLiteral { literal, .. } = token.token_type()
            && literal.len() > LONGEST_STRING
        {
            self.refused = Some(RefusedSyntax {
                message: string_too_long(),
                span: token.start_position().bytes()..token.end_position().bytes(),
            });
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

fn covering_span(one: Range<usize>, other: Range<usize>) -> Range<usize> {
    one.start.min(other.start)..one.end.max(other.end)
}

fn address(expression: &Expression) -> usize {
    std::ptr::from_ref(expression).addr()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_chain_of_joins_is_wrapped_once() {
        let cases = [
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
        ];
        for (text, expected) in cases {
            let file = Arc::new(SourceFile::new(String::new(), text));
            assert_eq!(with_metered_joins(&file).unwrap(), expected);
        }
    }
}
