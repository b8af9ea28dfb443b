//! Fits text into a terminal's cells, of which a Chinese character takes two.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::base::{one_line, printable};

/// Punctuation that may not begin a line.
const CLOSING_MARKS: &str = "，。、；：？！）】」》";
/// Punctuation that may not end a line.
const OPENING_MARKS: &str = "（【「《";

/// How many cells the text takes when it is drawn on one line.
pub fn width(text: &str) -> usize {
    one_line(text).width()
}

fn char_width(c: char) -> usize {
    c.width().unwrap_or(0)
}

fn is_wide(c: char) -> bool {
    char_width(c) == 2
}

/// The text on one line, without control characters. It ends with an ellipsis if it had to be cut.
pub fn shorten(text: &str, cells: usize) -> String {
    let text = one_line(text);
    if text.width() <= cells {
        return text;
    }
    let Some(cells_before_ellipsis) = cells.checked_sub(1) else {
        return String::new();
    };
    let mut short = String::new();
    let mut used = 0;
    for c in text.chars() {
        used += char_width(c);
        if used > cells_before_ellipsis {
            break;
        }
        short.push(c);
    }
    short.push('…');
    short
}

/// Breaks lines at spaces and between Chinese characters, and indents what runs over.
pub fn wrap(text: &str, cells: usize, indent: usize) -> Vec<String> {
    let indent = indent.min(cells / 2);
    let text = printable(text).replace('\t', "  ");
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = String::new();
        let mut used = 0;
        for word in split_at_breaks(paragraph, cells - indent) {
            let overflows = used + word.trim_end().width() > cells;
            if overflows && used > indent {
                lines.push(line.trim_end().to_string());
                line = " ".repeat(indent);
                used = indent;
            }
            line += &word;
            used += word.width();
        }
        lines.push(line.trim_end().to_string());
    }
    lines
}

/// Splits a paragraph wherever a line may break. Each word keeps the spaces after it, and one that
/// is wider than `cells` is split anyway.
fn split_at_breaks(paragraph: &str, cells: usize) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut previous = ' ';
    for c in paragraph.chars() {
        let joins_last_word = |word: &str| {
            let fits = word.width() + char_width(c) <= cells;
            c == ' ' || (fits && !may_break_between(previous, c))
        };
        match words.last_mut() {
            Some(word) if joins_last_word(word) => word.push(c),
            _ => words.push(c.into()),
        }
        previous = c;
    }
    words
}

fn may_break_between(before: char, after: char) -> bool {
    if OPENING_MARKS.contains(before) || CLOSING_MARKS.contains(after) {
        return false;
    }
    before == ' ' || is_wide(before) || is_wide(after)
}

/// The whole words with which all of several labels begin, leaving each something of its own.
pub fn common_prefix<'a>(labels: &[&'a str]) -> &'a str {
    if labels.len() < 2 {
        return "";
    }
    let first = labels[0];
    let mut longest = "";
    for (index, c) in first.char_indices() {
        // An English word ends after a space, and a Chinese phrase before an opening bracket.
        let prefix = match c {
            ' ' => &first[..=index],
            _ if OPENING_MARKS.contains(c) => &first[..index],
            _ => continue,
        };
        let is_common = labels
            .iter()
            .all(|label| label.len() > prefix.len() && label.starts_with(prefix));
        if is_common {
            longest = prefix;
        }
    }
    longest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_share_only_whole_words() {
        let english = ["1 card as Slash", "1 card as Snatch"];
        assert_eq!(common_prefix(&english), "1 card as ");
        let chinese = ["将1张牌当【火杀】", "将1张牌当【火攻】"];
        assert_eq!(common_prefix(&chinese), "将1张牌当");
    }

    #[test]
    fn a_cut_never_splits_a_chinese_character() {
        let name = "青龙偃月刀";
        assert_eq!(shorten(name, 0), "");
        assert_eq!(shorten(name, 4), "青…");
        assert_eq!(shorten(name, 5), "青龙…");
        assert_eq!(shorten(name, 10), name);
    }

    #[test]
    fn lines_break_at_spaces_and_not_before_a_comma() {
        assert_eq!(
            wrap("draw two cards\nabcdefghijk", 9, 1),
            ["draw two", " cards", "abcdefgh", " ijk"]
        );
        assert_eq!(wrap("摸两张牌，然后", 8, 0), ["摸两张", "牌，然后"]);
    }
}
