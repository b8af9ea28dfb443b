//! Full-width characters, which Chinese input methods type in place of ASCII.

use crate::base::Text;

/// The ASCII character that a full-width one stands for.
fn narrow(c: char) -> Option<char> {
    match c {
        '！'..='～' => char::from_u32(u32::from(c) - 0xfee0),
        '\u{3000}' | '\u{a0}' => Some(' '),
        '、' => Some(','),
        '。' => Some('.'),
        '“' | '”' | '「' | '」' => Some('"'),
        '‘' | '’' => Some('\''),
        '【' => Some('['),
        '】' => Some(']'),
        '《' => Some('<'),
        '》' => Some('>'),
        '—' | '–' | '−' => Some('-'),
        _ => None,
    }
}

/// Makes full-width punctuation, letters and spaces ASCII, `→` into `->`, and each run of spaces one space, with
/// none at the ends. Letter case is kept.
pub fn normalize(text: &str) -> String {
    let invisible = |c: &char| matches!(c, '\u{fe0e}' | '\u{fe0f}' | '\u{200b}' | '\u{feff}');
    let narrowed: String = text
        .chars()
        .filter(|c| !invisible(c))
        .map(|c| narrow(c).unwrap_or(c))
        .collect();
    narrowed
        .replace('→', "->")
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

/// What two spellings of a name have in common: no letter case, spacing, `_`, `-` or full-width characters.
pub fn fold(name: &str) -> String {
    normalize(name).to_lowercase().replace([' ', '_', '-'], "")
}

/// Chinese needs no spaces, so a word ends wherever ASCII letters and digits do.
pub fn is_word_part(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// If a line of TOML or Lua has a full-width character outside its strings and comments, says what to type instead.
pub fn full_width_help(line: &str) -> Option<Text> {
    let (wide, ascii) = misplaced(line)?;
    Some(if wide == '\u{a0}' {
        text!(
            "this line has a no-break space: type a plain one",
            "此行含有不换行空格：请改用普通空格"
        )
    } else if ascii == ' ' {
        text!(
            "this line has a full-width space: type a plain one",
            "此行含有全角（full-width）空格：请改用半角空格"
        )
    } else {
        text!(
            "`{wide}` is a full-width character: type `{ascii}`",
            "`{wide}` 是全角（full-width）字符：请改用半角的 `{ascii}`"
        )
    })
}

fn misplaced(line: &str) -> Option<(char, char)> {
    let mut open_quote = None;
    // A full-width quote inside a string matters only if the string never closes.
    let mut false_closer = None;
    let mut characters = line.chars().peekable();
    let mut previous = ' ';
    while let Some(c) = characters.next() {
        let next = characters.peek().copied();
        match (open_quote, c) {
            (Some(quote), _) if c == quote => (open_quote, false_closer) = (None, None),
            (Some(_), '\\') => drop(characters.next()),
            (Some(_), _) => {
                false_closer = narrow(c)
                    .filter(|c| "\"'".contains(*c))
                    .map(|q| (c, q))
                    .or(false_closer)
            }
            (None, '"' | '\'') => open_quote = Some(c),
            (None, '-') if next == Some('-') => break,
            // In Lua, `#` directly before a name is the length operator.
            (None, '#')
                if !next.is_some_and(|c| c.is_ascii_alphabetic())
                    || line.trim_start().starts_with('#') =>
            {
                break;
            }
            (None, '[') if next == Some('[') && matches!(previous, '=' | '(') => break,
            (None, _) if narrow(c).is_some() => return narrow(c).map(|ascii| (c, ascii)),
            (None, _) => {}
        }
        if c != ' ' {
            previous = c;
        }
    }
    false_closer
}
