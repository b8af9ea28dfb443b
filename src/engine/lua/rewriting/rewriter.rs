//! Runs each kind of rewriting over one script.

use full_moon::ast::Ast;
use full_moon::visitors::Visitor;

use super::edits::Edits;
use super::refusals::{Refusal, find_refusal, unreadable_syntax};
use super::survey::Survey;
use super::{joins, operators, stretches, values};
use crate::engine::lua::syntax::with_tree;

/// The text with its hooks, or `None` if it needs none. Lua must have compiled it already.
pub fn rewrite(text: &str, bytecode_bytes: usize) -> Result<Option<String>, Refusal> {
    let mut survey = Survey::of(text);
    if !survey.needs_parsing(bytecode_bytes) {
        return Ok(None);
    }
    match with_tree(text, |tree| find_edits(tree, &mut survey)) {
        Some(edits) => Ok(edits?.apply(text)),
        // Unmetered, one `..` in a loop would take seconds to fill the memory.
        None if survey.has_join => Err(unreadable_syntax()),
        None => Ok(None),
    }
}

fn find_edits(tree: &Ast, survey: &mut Survey) -> Result<Edits, Refusal> {
    if let Some(refusal) = find_refusal(tree) {
        return Err(refusal);
    }
    survey.visit_ast(tree);
    let mut edits = Edits::default();
    stretches::add_hooks(tree, survey, &mut edits);
    // Where two hooks wrap the same text, the earlier is the outer. Those of operators keep only
    // one value, so they must come before those that pass on several.
    operators::add_hooks(tree, survey, &mut edits);
    values::add_hooks(tree, survey, &mut edits);
    joins::add_hooks(tree, &mut edits);
    Ok(edits)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rewritten(text: &str) -> Option<String> {
        rewrite(text, usize::MAX).ok().unwrap()
    }

    #[test]
    fn hooks_go_round_whole_expressions() {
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
            ("return f(...)", "return  __passed(f( __passed(...)))"),
            ("for k in t do end", "for k in  __walked(t) do end"),
            ("x = ...\n(f)()", "x =  __passed(...)\n;(f)()"),
            ("x = a // b[1]", "x = a //  __divisor[b[1]]"),
        ];
        for (text, expected) in cases {
            assert_eq!(rewritten(text).unwrap(), expected);
        }
    }

    #[test]
    fn an_ordinary_handler_is_left_as_it_is() {
        let text = "return function(me)
            for _, other in ipairs(me.others) do
                if other.hp < me.hp then other:draw(me.hp % 2 + 1) end
            end
            return me:draw(1)
        end";
        assert_eq!(rewritten(text), None);
    }
}
