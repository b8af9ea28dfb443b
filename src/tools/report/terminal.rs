//! A report as plain text in columns.

use super::document::{Style, StyledText};
use super::{Report, ReportTable};
use crate::base::{Lang, aligned_columns, columns, one_line};

impl Report {
    pub fn to_text(&self, color: bool) -> String {
        let bold = |line: String| {
            if color {
                format!("\x1b[1m{line}\x1b[0m")
            } else {
                line
            }
        };
        let sentences = |sentences: &[String]| {
            sentences
                .iter()
                .map(|line| one_line(line))
                .collect::<Vec<_>>()
        };
        let facts: Vec<_> = self
            .facts
            .iter()
            .map(|fact| vec![fact.label.into(), fact.value.clone()])
            .collect();
        let mut blocks = vec![[vec![bold(one_line(&self.title))], columns(&facts)].concat()];
        blocks.push(sentences(&self.headlines));
        for table in self
            .tables
            .iter()
            .filter(|table| !table.files_only && !table.rows.is_empty())
        {
            let strong = std::iter::once(true).chain(table.rows.iter().map(|row| row.marked));
            let lines = lines(table, self.lang).into_iter().zip(strong);
            let lines = lines.map(|(line, strong)| if strong { bold(line) } else { line });
            blocks.push(lines.chain(table.note.as_deref().map(one_line)).collect());
        }
        blocks.push(sentences(&self.notes));
        blocks.retain(|block| !block.is_empty());
        blocks
            .iter()
            .map(|block| block.join("\n") + "\n")
            .collect::<Vec<_>>()
            .join("\n")
    }
}

fn lines(table: &ReportTable, lang: Lang) -> Vec<String> {
    let (headings, rows) = table.words(lang);
    let line = |(name, words): (String, &Vec<StyledText>)| {
        std::iter::once(name)
            .chain(words.iter().map(|word| word.text.clone()))
            .collect()
    };
    let names = table
        .rows
        .iter()
        .map(|row| format!("{} {}", if row.marked { '>' } else { ' ' }, row.name));
    let lines: Vec<_> = std::iter::once((table.title.clone(), &headings))
        .chain(names.zip(&rows))
        .map(line)
        .collect();
    aligned_columns(&lines, |column| {
        column > 0 && headings[column - 1].style != Style::Text
    })
}
