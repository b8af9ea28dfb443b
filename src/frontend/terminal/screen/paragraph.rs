//! Text that is wrapped to fit a pane or a page.

use ratatui::style::Style;

use super::chip::Chip;
use super::fit::wrap;
use super::style::{PLAIN, color_style};
use crate::base::Lang;
use crate::protocol::Rule;

pub struct Paragraph {
    pub text: String,
    style: Style,
}

impl Paragraph {
    pub fn new(text: impl Into<String>, style: Style) -> Paragraph {
        Paragraph {
            text: text.into(),
            style,
        }
    }

    /// An empty row. It holds a space, because a paragraph with no text takes no row.
    pub fn blank() -> Paragraph {
        Paragraph::new(" ", PLAIN)
    }
}

/// A page of text that covers the table.
pub struct ReadingPage {
    pub paragraphs: Vec<Paragraph>,
    /// It reports a broken file, so a good reload closes it.
    pub is_problem: bool,
}

/// Returns a chip for each row. A paragraph's rows after the first are indented by `indent`.
pub fn wrap_paragraphs(paragraphs: &[Paragraph], width: u16, indent: usize) -> Vec<Chip> {
    let mut lines = Vec::new();
    for paragraph in paragraphs {
        for line in wrap(&paragraph.text, width.into(), indent) {
            lines.push(Chip::new(line, paragraph.style));
        }
    }
    lines
}

/// A title with the rule's name and facts, and then its text.
pub fn rule_paragraphs(rule: &Rule, lang: Lang) -> [Paragraph; 2] {
    let mut title = vec![rule.name.get(lang)];
    for fact in &rule.facts {
        title.push(fact.get(lang));
    }
    let title_style = color_style(rule.color.as_deref()).bold();
    [
        Paragraph::new(title.join(" · "), title_style),
        Paragraph::new(rule.text.get(lang), PLAIN),
    ]
}
