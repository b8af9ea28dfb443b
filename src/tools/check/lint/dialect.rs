//! Warns of syntax that Luau runs but that is outside the dialect, so that an editor rejects it.

use full_moon::ast::luau::{IfExpression, InterpolatedString, LuauAttribute, TypeInfo};
use full_moon::ast::{Ast, Expression, Stmt};
use full_moon::node::Node;
use full_moon::visitors::Visitor;

use super::linter::Linter;
use super::values::{Span, token_text};
use crate::base::Text;
use crate::base::source::Diagnostic;
use crate::engine::lua::syntax::span;

impl Linter<'_> {
    pub(super) fn lint_dialect(&mut self, tree: &Ast) {
        let mut finder = LuauFinder::default();
        finder.visit_ast(tree);
        for (span, help) in finder.found {
            let message = text!(
                "this is Luau's own syntax, which runs but which an editor will mark as wrong",
                "这是 Luau 特有的语法：可以运行，但编辑器会把它标为错误"
            );
            self.report(Diagnostic::warning(message).help(help), &span);
        }
    }
}

#[derive(Default)]
struct LuauFinder {
    /// The first use of each kind of syntax, and what to write instead.
    found: Vec<(Span, Text)>,
}

impl LuauFinder {
    fn add(&mut self, node: &impl Node, help: Text) {
        if !self.found.iter().any(|(_, known)| *known == help) {
            self.found.push((span(node), help));
        }
    }
}

impl Visitor for LuauFinder {
    fn visit_type_info(&mut self, written: &TypeInfo) {
        let help = text!(
            "give types in comments such as `---@param` and `---@type`",
            "类型请写在 `---@param`、`---@type` 等注释中"
        );
        self.add(written, help);
    }

    fn visit_if_expression(&mut self, expression: &IfExpression) {
        let help = text!(
            "write `condition and a or b`, or an `if` statement",
            "请写作 `条件 and a or b`，或使用 `if` 语句"
        );
        self.add(expression, help);
    }

    fn visit_interpolated_string(&mut self, string: &InterpolatedString) {
        let help = text!(
            "use `..` or `string.format`",
            "请使用 `..` 或 `string.format`"
        );
        self.add(string, help);
    }

    fn visit_luau_attribute(&mut self, attribute: &LuauAttribute) {
        self.add(attribute, text!("leave it out", "请将其删去"));
    }

    fn visit_stmt(&mut self, statement: &Stmt) {
        if let Stmt::ConstAssignment(_) | Stmt::ConstFunction(_) = statement {
            let help = text!("write `local` for `const`", "请把 `const` 写作 `local`");
            self.add(statement, help);
        }
    }

    fn visit_expression(&mut self, expression: &Expression) {
        let Expression::Number(token) = expression else {
            return;
        };
        let written = token_text(token).to_lowercase();
        if written.contains('_') || written.starts_with("0b") {
            let help = text!(
                "write the number in decimal or hexadecimal, with no `_`",
                "请用十进制或十六进制书写数字，不加 `_`"
            );
            self.add(token, help);
        }
    }
}
