//! A report as plain text in columns.

use unicode_width::UnicodeWidthStr;

use super::report::{Style, Word};
use super::{Report, Table};
use crate::table::{Lang, printable};

/// Users' text on one line, with nothing that a terminal would obey.
pub(super) fn one_line(text: &str) -> String {
    printable(text).replace(['\n', '\t'], " ")
}

impl Report {
    pub fn to_text(&self, color: bool) -> String {
        let bold = |line: String| if color { format!("\x1b[1m{line}\x1b[0m") } else { line };
        let sentences = |sentences: &[String]| sentences.iter().map(|line| one_line(line)).collect::<Vec<_>>();
        let facts = self.facts.iter().map(|fact| vec![words(fact.label), words(&fact.value)]);
        let mut blocks = vec![[vec![bold(one_line(&self.title))], aligned(facts.collect())].concat()];
        blocks.push(sentences(&self.headlines));
        for table in self.tables.iter().filter(|table| !table.files_only && !table.rows.is_empty()) {
            let strong = std::iter::once(true).chain(table.rows.iter().map(|row| row.marked));
            let lines = lines(table, self.lang).into_iter().zip(strong);
            let lines = lines.map(|(line, strong)| if strong { bold(line) } else { line });
            blocks.push(lines.chain(table.note.as_deref().map(one_line)).collect());
        }
        blocks.push(sentences(&self.notes));
        blocks.retain(|block| !block.is_empty());
        blocks.iter().map(|block| block.join("\n") + "\n").collect::<Vec<_>>().join("\n")
    }
}

fn words(text: &str) -> Word {
    Word { text: text.into(), style: Style::Text }
}

fn lines(table: &Table, lang: Lang) -> Vec<String> {
    let (headings, rows) = table.words(lang);
    let names = table.rows.iter().map(|row| format!("{} {}", if row.marked { '>' } else { ' ' }, row.name));
    let lines = std::iter::once((table.title.clone(), headings)).chain(names.zip(rows));
    aligned(lines.map(|(name, cells)| std::iter::once(words(&name)).chain(cells).collect()).collect())
}

fn aligned(mut rows: Vec<Vec<Word>>) -> Vec<String> {
    /// One long name shouldn't push every row off the screen.
    const WIDEST: usize = 48;
    rows.iter_mut().flatten().for_each(|word| word.text = one_line(&word.text));
    let width = |column| rows.iter().filter_map(|row| row.get(column)).map(|word: &Word| word.text.width()).max();
    let widths: Vec<usize> = (0..).map_while(width).map(|width| width.min(WIDEST)).collect();
    let pad = |(word, width): (&Word, &usize)| {
        let (text, gap) = (&word.text, " ".repeat(width.saturating_sub(word.text.width())));
        if word.style == Style::Text { format!("{text}{gap}") } else { format!("{gap}{text}") }
    };
    rows.iter().map(|row| row.iter().zip(&widths).map(pad).collect::<Vec<_>>().join("  ").trim_end().into()).collect()
}
