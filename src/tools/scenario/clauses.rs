//! Splitting a step's text at the keywords `via`, `as`, `with` and `->`.

use crate::base::source::{Diagnostic, is_word_part};

/// What follows a verb. A clause that is not written is `None`.
#[derive(Default)]
pub(super) struct Clauses<'a> {
    /// The text before the first keyword.
    pub head: &'a str,
    pub via: Option<&'a str>,
    /// The text after `as`.
    pub label: Option<&'a str>,
    pub with: Option<&'a str>,
    /// The text after `->`.
    pub targets: Option<&'a str>,
}

/// A keyword, and the bytes of the text that it takes up.
struct ClauseKeyword {
    word: &'static str,
    start: usize,
    end: usize,
}

impl<'a> Clauses<'a> {
    pub fn split(text: &'a str) -> Result<Clauses<'a>, Diagnostic> {
        let keywords: Vec<ClauseKeyword> = text
            .char_indices()
            .filter_map(|(position, _)| keyword_at(text, position))
            .collect();
        let head_end = keywords.first().map_or(text.len(), |first| first.start);
        let mut clauses = Clauses {
            head: text[..head_end].trim(),
            ..Clauses::default()
        };
        for (index, keyword) in keywords.iter().enumerate() {
            let next_keyword = keywords.get(index + 1);
            let end = next_keyword.map_or(text.len(), |next| next.start);
            let words = text.get(keyword.end..end).unwrap_or_default();
            clauses.set(keyword.word, words.trim())?;
        }
        Ok(clauses)
    }

    fn set(&mut self, keyword: &str, words: &'a str) -> Result<(), Diagnostic> {
        require_items(keyword, words)?;
        let clause = match keyword {
            "via" => &mut self.via,
            "as" => &mut self.label,
            "with" => &mut self.with,
            _ => &mut self.targets,
        };
        if clause.is_some() {
            let message = text!("`{keyword}` is written twice", "`{keyword}` 写了两次");
            let help = text!(
                "separate the items of a list with commas",
                "列表各项请用逗号分隔"
            );
            return Err(Diagnostic::error(message).help(help));
        }
        *clause = Some(words);
        Ok(())
    }
}

/// The keyword that begins at byte `position` of `text`, if one does.
fn keyword_at(text: &str, position: usize) -> Option<ClauseKeyword> {
    let (before, after) = text.split_at(position);
    // An arrow may also be written `-->` or `- >`.
    if let Some(after_dash) = after.strip_prefix('-')
        && let Some(after_arrow) = after_dash.trim_start().strip_prefix('>')
    {
        return Some(ClauseKeyword {
            word: "->",
            start: before.trim_end_matches('-').len(),
            end: text.len() - after_arrow.len(),
        });
    }
    // The first word is always a name, even if it is spelt like a keyword.
    if before.is_empty() || before.ends_with(is_word_part) {
        return None;
    }
    let (word, _) = split_first_word(after);
    let keywords = ["via", "as", "with"];
    let keyword = keywords.into_iter().find(|keyword| *keyword == word)?;
    Some(ClauseKeyword {
        word: keyword,
        start: position,
        end: position + keyword.len(),
    })
}

/// The first word in lower case, and the rest of the text.
pub(super) fn split_first_word(text: &str) -> (String, &str) {
    let word_end = text.find(|c| !is_word_part(c)).unwrap_or(text.len());
    let (word, rest) = text.split_at(word_end);
    (word.to_lowercase(), rest.trim())
}

/// The items of a list that is separated by commas.
pub(super) fn list_items(list: &str) -> impl Iterator<Item = &str> {
    list.split(',')
        .map(str::trim)
        .filter(|item| !item.is_empty())
}

/// Fails if `list`, which follows the verb or keyword `word`, is empty.
pub(super) fn require_items(word: &str, list: &str) -> Result<(), Diagnostic> {
    if list_items(list).next().is_none() {
        return Err(Diagnostic::error(text!(
            "something must follow `{word}`",
            "`{word}` 后面缺少内容"
        )));
    }
    Ok(())
}
