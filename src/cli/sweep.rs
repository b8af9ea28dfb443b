//! `sgs balance --sweep`: one variant of the content for each value to try.

use super::{CommandError, Context};
use crate::base::Text;
use crate::base::source::Diagnostic;
use crate::engine::content::Demand;
use crate::engine::lua::Program;
use crate::engine::options::{GameOptions, TableRequest};
use crate::tools::sim::Variant;

/// Each variant costs a Lua machine on every thread.
const MAX_VARIANTS: usize = 50;

/// Turns each `KEY=A,B` into the assignments `KEY=A` and `KEY=B`.
pub fn expand_sweeps(sweeps: &[String]) -> Result<Vec<String>, Diagnostic> {
    let mut assignments = Vec::new();
    for sweep in sweeps {
        let (key, values) = sweep.split_once(['=', '＝']).unwrap_or_default();
        let values = split_values(values);
        if values.is_empty() {
            let message = text!(
                "--sweep {sweep}: expected KEY=VALUE,VALUE...",
                "--sweep {sweep}：格式应为 KEY=VALUE,VALUE..."
            );
            let help = text!(
                "for example, `general.ID.hp=3,4,5`",
                "例如 `general.ID.hp=3,4,5`"
            );
            return Err(Diagnostic::error(message).help(help));
        }
        for value in values {
            assignments.push(format!("{}={value}", key.trim()));
        }
    }
    if assignments.len() > MAX_VARIANTS {
        return Err(Diagnostic::error(text!(
            "--sweep takes at most {MAX_VARIANTS} values",
            "--sweep 最多接受 {MAX_VARIANTS} 个值"
        )));
    }
    Ok(assignments)
}

/// Splits at the commas that are outside brackets and quotes, so that a value may be a list.
fn split_values(list: &str) -> Vec<&str> {
    let mut values = Vec::new();
    let mut value_start = 0;
    let mut depth = 0;
    let mut is_quoted = false;
    for (index, character) in list.char_indices() {
        match character {
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            '[' | '{' => depth += 1,
            ']' | '}' => depth -= 1,
            ',' | '，' if depth == 0 => {
                values.push(list[value_start..index].trim());
                value_start = index + character.len_utf8();
            }
            _ => {}
        }
    }
    values.push(list[value_start..].trim());
    values.retain(|value| !value.is_empty());
    values
}

/// Loads the content with one more value set. Warnings are not printed, since loading the unchanged
/// content has printed the same ones. `options` are what `request` gave with that content.
pub fn load_variant(
    assignment: String,
    request: &TableRequest,
    options: &GameOptions,
    demand: &Demand,
    context: &Context,
) -> Result<Variant, CommandError> {
    let mut sources = context.sources.clone();
    sources.sets.push(assignment.clone());
    let (program, diagnostics) = Program::load_for(&sources, demand, |_| true);
    if let Some(mut error) = diagnostics.into_iter().find(Diagnostic::is_error) {
        error.message = name_sweep_flag(&error.message);
        return Err(CommandError::Invalid(error));
    }

    if request
        .complete(&program.book)
        .is_ok_and(|own| own != *options)
    {
        let message = text!(
            "--sweep {assignment}: all values are tried at one table, and this one changes it",
            "--sweep {assignment}：各个值都在同一种牌桌上测试，而这个值会改变牌桌"
        );
        let help = text!(
            "run once for each `--players`, `--deck` or `--option`",
            "请对每个 `--players`、`--deck` 或 `--option` 分别运行一次"
        );
        return Err(CommandError::Usage(Diagnostic::error(message).help(help)));
    }
    let help = text!("with {assignment}", "此时 {assignment}");
    let setup = options
        .resolve(&program.book)
        .map_err(|error| CommandError::Usage(error.help(help)))?;
    Ok(Variant {
        assignment,
        program,
        setup,
    })
}

/// The loader takes the value for one of `--set`, but the user gave it to `--sweep`.
fn name_sweep_flag(message: &Text) -> Text {
    Text::per_language(|lang| format!("--sweep {}", message.get(lang).trim_start_matches("--set ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_swept_value_may_be_a_list() {
        assert_eq!(
            split_values(r#"3， 4,[a,b],[],"c,d""#),
            ["3", "4", "[a,b]", "[]", r#""c,d""#]
        );
    }
}
