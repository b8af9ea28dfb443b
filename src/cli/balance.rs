//! `sgs balance`: how strong a general is, and what changing a number does.

use super::batch_options::{BatchOptions, OutputOptions, report_problems};
use super::bot_games::BotGames;
use super::table_options::ids;
use super::{CommandError, Context};
use crate::base::source::Diagnostic;
use crate::engine::content::Sources;
use crate::engine::lua::Program;
use crate::engine::options::GameOptions;
use crate::tools::sim::{Experiment, Simulation, Variant};

/// Each costs a Lua machine on every thread.
const MAX_VARIANTS: usize = 50;

/// Measure how strong a general is, and what changing a number does
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sgs balance guan_yu
  sgs balance scout --mod night_raid --against zhao_yun --sweep general.scout.hp=3,4,5 --out scout.html")]
pub struct Args {
    /// The general's id
    general: String,
    /// Try each of several values of one key, on the same seeds (repeatable)
    #[arg(long, value_name = "KEY=VALUES")]
    sweep: Vec<String>,
    /// Compare with these generals directly, in the same seats of the same games
    #[arg(long, value_name = "IDS")]
    against: Vec<String>,
    #[command(flatten)]
    batch: BatchOptions,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    games: BotGames,
}

pub fn run(args: Args, context: &Context) -> Result<(), CommandError> {
    let Args {
        general,
        sweep,
        against,
        batch,
        output,
        games,
    } = &args;
    let (files, assignments) = (
        output.files()?,
        assignments(sweep).map_err(CommandError::Usage)?,
    );
    let (program, sources, options) = (&context.load()?, &context.sources, &games.options());
    let setup = &options
        .table
        .resolve(&program.book)
        .map_err(CommandError::Usage)?;
    let find = |written: &String| {
        program
            .book
            .content
            .generals
            .resolve(written, &[])
            .map_err(CommandError::Usage)
    };
    let load = |assignment| load_variant(assignment, &options.table, context);
    let mut experiment = Experiment {
        simulation: Simulation {
            program,
            sources,
            options,
            setup,
            verify: games.verify,
            transcript: None,
        },
        general: find(general)?,
        rivals: ids(against).iter().map(find).collect::<Result<_, _>>()?,
        variants: assignments
            .into_iter()
            .map(load)
            .collect::<Result<_, _>>()?,
    };
    experiment.check().map_err(CommandError::Usage)?;
    let balance = games.run(
        context,
        &program.book,
        (batch, output),
        |batch, transcript| {
            experiment.simulation.transcript = transcript;
            experiment.run(batch)
        },
    )?;
    let delivered = output.deliver(context, &files, &balance, &balance.report(context.lang));
    let mut command = games.command(&["balance", general]);
    command.extend(sweep.iter().flat_map(|sweep| ["--sweep", sweep]));
    command.extend(against.iter().flat_map(|ids| ["--against", ids]));
    report_problems(context, &balance.problems, |seed| {
        options.command_line(&command, sources, seed)
    })
    .and(delivered)
}

/// Tells only errors, since the warnings are those of the content as it is.
fn load_variant(
    assignment: String,
    options: &GameOptions,
    context: &Context,
) -> Result<Variant, CommandError> {
    let sets = [&context.sources.sets[..], std::slice::from_ref(&assignment)].concat();
    let (program, diagnostics) = Program::load(&Sources {
        sets,
        ..context.sources.clone()
    });
    let blame = |mut error: Diagnostic| {
        for message in [&mut error.message.en, &mut error.message.zh] {
            *message = format!("--sweep {}", message.trim_start_matches("--set "));
        }
        CommandError::Invalid(error)
    };
    if let Some(error) = diagnostics.into_iter().find(Diagnostic::is_error) {
        return Err(blame(error));
    }
    let with_value = text!("with {assignment}", "此时 {assignment}");
    let setup = options
        .resolve(&program.book)
        .map_err(|error| CommandError::Usage(error.help(with_value)))?;
    Ok(Variant {
        assignment,
        program,
        setup,
    })
}

/// Turns each `KEY=A,B` into `KEY=A` and `KEY=B`.
fn assignments(sweeps: &[String]) -> Result<Vec<String>, Diagnostic> {
    let mut assignments = Vec::new();
    for sweep in sweeps {
        let (key, values) = sweep.split_once(['=', '＝']).unwrap_or_default();
        let values = split_values(values);
        if values.is_empty() {
            let message = text!(
                "--sweep {sweep}: expected KEY=VALUE,VALUE...",
                "--sweep {sweep}：格式应为 KEY=VALUE,VALUE..."
            );
            return Err(Diagnostic::error(message).help(text!(
                "for example, `general.ID.hp=3,4,5`",
                "例如 `general.ID.hp=3,4,5`"
            )));
        }
        assignments.extend(values.iter().map(|value| format!("{}={value}", key.trim())));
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
fn split_values(values: &str) -> Vec<&str> {
    let (mut depth, mut quoted) = (0, false);
    let separates = |c: char| {
        match c {
            '"' => quoted = !quoted,
            '[' | '{' if !quoted => depth += 1,
            ']' | '}' if !quoted => depth -= 1,
            _ => {}
        }
        matches!(c, ',' | '，') && depth == 0 && !quoted
    };
    values
        .split(separates)
        .map(str::trim)
        .filter(|value| !value.is_empty())
        .collect()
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
