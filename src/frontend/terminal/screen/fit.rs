//! Fitting text into cells, of which a Chinese character takes two.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::base::{one_line, printable};

/// Marks that may not begin a line.
const CLOSERS: &str = "，。、；：？！）】」》";
const OPENERS: &str = "（【「《";

pub fn width(words: &str) -> usize {
    one_line(words).width()
}

/// Ends with an ellipsis if it had to be cut.
pub fn shorten(words: &str, cells: usize) -> String {
    let words = one_line(words);
    if words.width() <= cells {
        return words;
    }
    let mut used = 0;
    let fits = |c: &char| {
        used += c.width().unwrap_or(0);
        used < cells
    };
    words
        .chars()
        .take_while(fits)
        .chain((cells > 0).then_some('…'))
        .collect()
}

/// Breaks lines at spaces and between Chinese characters, and indents what runs over.
pub fn wrap(words: &str, cells: usize, indent: usize) -> Vec<String> {
    let (mut lines, indent) = (Vec::new(), indent.min(cells / 2));
    for paragraph in printable(words).replace('\t', "  ").lines() {
        let (mut line, mut used) = (String::new(), 0);
        for piece in pieces(paragraph, cells - indent) {
            if used + piece.trim_end().width() > cells && used > indent {
                lines.push(
                    std::mem::replace(&mut line, " ".repeat(indent))
                        .trim_end()
                        .into(),
                );
                used = indent;
            }
            line += &piece;
            used += piece.width();
        }
        lines.push(line.trim_end().into());
    }
    lines
}

/// The whole words with which all of several labels begin, leaving each something of its own.
pub fn shared_start<'a>(labels: &[&'a str]) -> &'a str {
    let [first, _, ..] = labels else { return "" };
    let after_space = first.match_indices(' ').map(|(at, _)| at + 1);
    let ends = after_space.chain(
        first
            .match_indices(|c| OPENERS.contains(c))
            .map(|(at, _)| at),
    );
    let is_shared = |start: &&str| {
        labels
            .iter()
            .all(|label| label.len() > start.len() && label.starts_with(start))
    };
    ends.map(|end| &first[..end])
        .filter(is_shared)
        .max_by_key(|start| start.len())
        .unwrap_or("")
}

/// Runs that stay together, none wider than `cells`.
fn pieces(paragraph: &str, cells: usize) -> Vec<String> {
    let is_wide = |c: char| c.width() == Some(2);
    let (mut pieces, mut before) = (Vec::<String>::new(), ' ');
    for c in paragraph.chars() {
        let may_break = (before == ' ' || is_wide(before) || is_wide(c)) && !CLOSERS.contains(c);
        let may_break = may_break && !OPENERS.contains(before);
        match pieces.last_mut() {
            Some(last)
                if c == ' ' || (!may_break && last.width() + c.width().unwrap_or(0) <= cells) =>
            {
                last.push(c)
            }
            _ => pieces.push(c.into()),
        }
        before = c;
    }
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_share_only_whole_words() {
        assert_eq!(
            shared_start(&["1 card as Slash", "1 card as Snatch"]),
            "1 card as "
        );
        assert_eq!(
            shared_start(&["将1张牌当【火杀】", "将1张牌当【火攻】"]),
            "将1张牌当"
        );
    }

    #[test]
    fn a_cut_never_splits_a_chinese_character() {
        assert_eq!(
            [0, 4, 5, 10].map(|cells| shorten("青龙偃月刀", cells)),
            ["", "青…", "青龙…", "青龙偃月刀"]
        );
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
