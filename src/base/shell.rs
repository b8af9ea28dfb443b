//! Commands that are printed for users to paste.

/// Joins words so that this system's shells split them as they were.
pub fn shell_line<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    words
        .into_iter()
        .map(if cfg!(windows) {
            windows_word
        } else {
            posix_word
        })
        .collect::<Vec<_>>()
        .join(" ")
}

fn is_plain(word: &str) -> bool {
    !word.is_empty()
        && word
            .chars()
            .all(|c| c.is_alphanumeric() || "-_.,/:=+@".contains(c))
}

fn posix_word(word: &str) -> String {
    if is_plain(word) {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

/// Double quotes are the only kind that both cmd and PowerShell know.
fn windows_word(word: &str) -> String {
    // PowerShell reads `@name` as a variable.
    if is_plain(word) && !word.starts_with('@') {
        return word.into();
    }
    // Backslashes escape only before a quote, so only there are they doubled.
    let before_quote = |part: &str| format!("{part}{}", &part[part.trim_end_matches('\\').len()..]);
    format!(
        "\"{}\"",
        word.split('"')
            .map(before_quote)
            .collect::<Vec<_>>()
            .join("\"\"")
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_quoted_as_each_system_needs() {
        for (word, posix, windows) in [
            (
                "skill.屯田.params.cards=1,2",
                "skill.屯田.params.cards=1,2",
                "skill.屯田.params.cards=1,2",
            ),
            ("", "''", r#""""#),
            ("Ann's mod", r"'Ann'\''s mod'", r#""Ann's mod""#),
            (r"C:\mods\raid\", r"'C:\mods\raid\'", r#""C:\mods\raid\\""#),
            (
                r#"skills=["a"]"#,
                r#"'skills=["a"]'"#,
                r#""skills=[""a""]""#,
            ),
            ("@raid", "@raid", r#""@raid""#),
        ] {
            assert_eq!([posix_word(word), windows_word(word)], [posix, windows]);
        }
    }
}
