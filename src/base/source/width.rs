//! Full-width characters, which Chinese input methods type in place of ASCII.

use crate::base::Text;

/// The block from `！` to `～` repeats printable ASCII in order, this far above it.
const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
const FULL_WIDTH_SPACE: char = '\u{3000}';
const NO_BREAK_SPACE: char = '\u{a0}';

/// The ASCII character that a full-width one stands for.
fn ascii_form(c: char) -> Option<char> {
    match c {
        '！'..='～' => char::from_u32(u32::from(c) - FULL_WIDTH_OFFSET),
        FULL_WIDTH_SPACE | NO_BREAK_SPACE => Some(' '),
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

/// The selectors that follow an emoji, the zero-width space, and the byte order mark.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{fe0e}' | '\u{fe0f}' | '\u{200b}' | '\u{feff}')
}

/// Makes full-width punctuation, letters and spaces ASCII, `→` into `->`, and each run of spaces
/// one space, with none at the ends. Letter case is kept.
pub fn normalize(text: &str) -> String {
    let narrowed: String = text
        .chars()
        .filter(|c| !is_invisible(*c))
        .map(|c| ascii_form(c).unwrap_or(c))
        .collect();
    let narrowed = narrowed.replace('→', "->");
    let words: Vec<&str> = narrowed.split_whitespace().collect();
    words.join(" ")
}

/// A key by which to compare two spellings of a name. It ignores letter case, spaces, `_`, `-` and
/// the width of characters.
pub fn spelling_key(name: &str) -> String {
    normalize(name).to_lowercase().replace([' ', '_', '-'], "")
}

/// Chinese needs no spaces, so a word ends wherever ASCII letters and digits do.
pub fn is_word_part(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// If a line of TOML or Lua has a full-width character outside its strings and comments, says what
/// to type instead.
pub fn full_width_help(line: &str) -> Option<Text> {
    let wide = misplaced_character(line)?;
    let help = match wide {
        NO_BREAK_SPACE => text!(
            "this line has a no-break space: type a plain one",
            "此行含有不换行空格：请改用普通空格"
        ),
        FULL_WIDTH_SPACE => text!(
            "this line has a full-width space: type a plain one",
            "此行含有全角（full-width）空格：请改用半角空格"
        ),
        _ => {
            let ascii = ascii_form(wide)?;
            text!(
                "`{wide}` is a full-width character: type `{ascii}`",
                "`{wide}` 是全角（full-width）字符：请改用半角的 `{ascii}`"
            )
        }
    };
    Some(help)
}

/// The first full-width character in a line's code, or one that was meant to close a string.
fn misplaced_character(line: &str) -> Option<char> {
    let mut characters = line.chars();
    // The last character before this one that is not a space.
    let mut previous = ' ';
    while let Some(c) = characters.next() {
        let next = characters.clone().next();
        // Lua's `[[long string]]`, unlike TOML's `[[table]]`, comes where a value is expected.
        let opens_long_string = c == '[' && next == Some('[') && matches!(previous, '=' | '(');
        if opens_long_string || opens_comment(line, c, next) {
            return None;
        }
        if ascii_form(c).is_some() {
            return Some(c);
        }
        if is_quote(c) {
            let contents = characters.as_str();
            let Some(rest) = after_string(contents, c) else {
                // A full-width quote inside a string matters only if the string never closes.
                return last_full_width_quote(contents);
            };
            characters = rest.chars();
        }
        if c != ' ' {
            previous = c;
        }
    }
    None
}

fn opens_comment(line: &str, c: char, next: Option<char>) -> bool {
    match c {
        '-' => next == Some('-'),
        '#' => {
            // In Lua, `#` directly before a name is the length operator.
            let is_before_name = next.is_some_and(|next| next.is_ascii_alphabetic());
            !is_before_name || line.trim_start().starts_with('#')
        }
        _ => false,
    }
}

fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'')
}

/// The text after the quote that closes a string, given the text after the one that opens it.
fn after_string(contents: &str, quote: char) -> Option<&str> {
    let mut characters = contents.chars();
    while let Some(c) = characters.next() {
        if c == quote {
            return Some(characters.as_str());
        }
        if c == '\\' {
            // Whatever is escaped doesn't close the string.
            characters.next();
        }
    }
    None
}

/// Looks through the contents of a string, leaving out what is escaped.
fn last_full_width_quote(contents: &str) -> Option<char> {
    let mut last = None;
    let mut characters = contents.chars();
    while let Some(c) = characters.next() {
        if c == '\\' {
            characters.next();
        } else if ascii_form(c).is_some_and(is_quote) {
            last = Some(c);
        }
    }
    last
}
