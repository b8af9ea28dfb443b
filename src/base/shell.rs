//! Commands that are printed for users to paste.

/// Joins words into a command line that this system's shells split back into the same words.
pub fn shell_line<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let quote = if cfg!(windows) {
        quote_for_windows
    } else {
        quote_for_posix
    };
    let quoted: Vec<String> = words.into_iter().map(quote).collect();
    quoted.join(" ")
}

fn needs_no_quotes(word: &str) -> bool {
    let is_safe = |c: char| c.is_alphanumeric() || "-_.,/:=+@".contains(c);
    !word.is_empty() && word.chars().all(is_safe)
}

fn quote_for_posix(word: &str) -> String {
    if needs_no_quotes(word) {
        return word.into();
    }
    let escaped = word.replace('\'', r"'\''");
    format!("'{escaped}'")
}

/// Uses double quotes, the only kind that both cmd and PowerShell know.
fn quote_for_windows(word: &str) -> String {
    // PowerShell reads `@name` as a variable.
    if needs_no_quotes(word) && !word.starts_with('@') {
        return word.into();
    }
    // A backslash escapes only before a quote, and each of these parts will be followed by one.
    let parts: Vec<String> = word.split('"').map(double_final_backslashes).collect();
    let escaped = parts.join("\"\"");
    format!("\"{escaped}\"")
}

fn double_final_backslashes(text: &str) -> String {
    let backslashes = &text[text.trim_end_matches('\\').len()..];
    format!("{text}{backslashes}")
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
            assert_eq!(quote_for_posix(word), posix);
            assert_eq!(quote_for_windows(word), windows);
        }
    }
}
