//! Changes to a script's text, which are collected in any order and then made all at once.

use std::cmp::Reverse;
use std::ops::Range;

use full_moon::node::Node;

use crate::engine::lua::syntax::span;

#[derive(Default)]
pub struct Edits {
    edits: Vec<Edit>,
    /// Where statements start with a bracket. After a hook's `)`, that would read as a call.
    bracket_starts: Vec<usize>,
}

struct Edit {
    /// The bytes that are replaced. Mostly there are none.
    replaced: Range<usize>,
    order: Order,
    text: String,
}

/// The order of edits at one offset, which makes brackets nest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Order {
    Close {
        start: Reverse<usize>,
        number: Reverse<usize>,
    },
    Semicolon,
    Statement,
    Open {
        end: Reverse<usize>,
        number: usize,
    },
    Replacement,
}

impl Edits {
    /// Makes `hook(node)` of a node.
    pub fn call_with(&mut self, hook: &str, node: &impl Node) {
        self.wrap(node, format!(" {hook}("), ")");
    }

    /// Makes `hook[node]` of a node.
    pub fn index_by(&mut self, hook: &str, node: &impl Node) {
        self.wrap(node, format!(" {hook}["), "]");
    }

    pub fn insert_statement(&mut self, offset: usize, statement: &str) {
        self.insert(offset, Order::Statement, format!(" {statement};"));
    }

    /// Notes a statement that starts with a bracket, and follows another with no `;` between.
    pub fn separate_statement(&mut self, offset: usize) {
        self.bracket_starts.push(offset);
    }

    pub fn replace(&mut self, replaced: Range<usize>, text: &str) {
        self.edits.push(Edit {
            replaced,
            order: Order::Replacement,
            text: text.into(),
        });
    }

    /// The edited text, or `None` if there is nothing to change.
    pub fn apply(mut self, text: &str) -> Option<String> {
        if self.edits.is_empty() {
            return None;
        }
        for offset in std::mem::take(&mut self.bracket_starts) {
            self.insert(offset, Order::Semicolon, ";".into());
        }
        self.edits.sort_by(|one, other| {
            let by_offset = one.replaced.start.cmp(&other.replaced.start);
            by_offset.then_with(|| one.order.cmp(&other.order))
        });
        let mut edited = String::new();
        let mut copied_up_to = 0;
        for edit in self.edits {
            edited += &text[copied_up_to..edit.replaced.start];
            edited += &edit.text;
            copied_up_to = edit.replaced.end;
        }
        Some(edited + &text[copied_up_to..])
    }

    fn wrap(&mut self, node: &impl Node, opening: String, closing: &str) {
        // A node's own range can leave out its last bracket.
        let token_spans = node.tokens().map(span);
        let Range { start, end } = token_spans.reduce(covering_span).unwrap_or_default();
        let number = self.edits.len();
        let open = Order::Open {
            end: Reverse(end),
            number,
        };
        let close = Order::Close {
            start: Reverse(start),
            number: Reverse(number),
        };
        self.insert(start, open, opening);
        self.insert(end, close, closing.into());
    }

    fn insert(&mut self, offset: usize, order: Order, text: String) {
        self.edits.push(Edit {
            replaced: offset..offset,
            order,
            text,
        });
    }
}

fn covering_span(one: Range<usize>, other: Range<usize>) -> Range<usize> {
    one.start.min(other.start)..one.end.max(other.end)
}
