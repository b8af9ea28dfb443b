//! Code that Lua compiles but that can't be metered.

use std::ops::Range;

use full_moon::ast::{Ast, CompoundOp};
use full_moon::tokenizer::{Token, TokenType};
use full_moon::visitors::Visitor;

use crate::base::Text;
use crate::engine::lua::hooks;
use crate::engine::lua::limits::{LONGEST_STRING, string_too_long};
use crate::engine::lua::syntax::span;

pub struct Refusal {
    pub message: Text,
    pub span: Range<usize>,
}

pub fn find_refusal(tree: &Ast) -> Option<Refusal> {
    let mut finder = RefusalFinder { first: None };
    finder.visit_ast(tree);
    finder.first
}

pub fn unreadable_syntax() -> Refusal {
    let message = text!(
        "this script uses syntax that Lua 5.4 doesn't have",
        "此脚本使用了 Lua 5.4 没有的语法"
    );
    Refusal {
        message,
        span: 0..0,
    }
}

struct RefusalFinder {
    first: Option<Refusal>,
}

impl RefusalFinder {
    fn refuse(&mut self, message: Text, span: Range<usize>) {
        self.first.get_or_insert(Refusal { message, span });
    }
}

impl Visitor for RefusalFinder {
    fn visit_compound_op(&mut self, operator: &CompoundOp) {
        if let CompoundOp::TwoDotsEqual(token) = operator {
            let message = text!(
                "scripts have no `..=`: write `a = a .. b`",
                "脚本没有 `..=`：请写作 `a = a .. b`"
            );
            self.refuse(message, span(token));
        }
    }

    fn visit_string_literal(&mut self, token: &Token) {
        if let TokenType::StringLiteral { literal, .. } = token.token_type()
            && literal.len() > LONGEST_STRING
        {
            self.refuse(string_too_long(), token_span(token));
        }
    }

    fn visit_identifier(&mut self, token: &Token) {
        if let TokenType::Identifier { identifier } = token.token_type()
            && hooks::ALL.contains(&identifier.as_str())
        {
            let message = text!(
                "the name `{identifier}` belongs to the engine; choose another",
                "名称 `{identifier}` 由引擎保留；请换一个"
            );
            self.refuse(message, token_span(token));
        }
    }
}

fn token_span(token: &Token) -> Range<usize> {
    token.start_position().bytes()..token.end_position().bytes()
}
