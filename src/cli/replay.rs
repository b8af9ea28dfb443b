//! `sgs replay`: look at a record, check it, or make a scenario of it.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::value_parser;

use super::context::uses_color;
use super::records::{read_record, sources_for};
use super::{CommandError, Context};
use crate::base::source::Diagnostic;
use crate::base::{MAX_SEATS, Seat, stdout};
use crate::frontend::client::{Client, ReplayConnection};
use crate::frontend::terminal::{PlainFrontEnd, run_front_end};
use crate::play::games::{GameKind, Sanguosha, excerpt, find_game, with_content};
use crate::play::record::{Record, Replay};
use crate::play::session::{Verified, dropped_answers_note, verify};
use crate::protocol::Viewpoint;
use crate::tools::scenario::write_scenario;

/// Step through a recorded game, finished or not
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sgs replay game.jsonl --seat 2
  sgs replay game.jsonl --verify
  sgs replay game.jsonl --to-scenario --at 120 > tests/scenarios/odd.toml")]
pub struct ReplayArgs {
    /// The record [default: the last one in your data folder]
    file: Option<PathBuf>,
    /// See what this seat saw [default: all cards open]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=MAX_SEATS as i64))]
    seat: Option<u8>,
    /// The step to begin at, or to make a scenario of [default: the first; for a scenario, a
    /// script's failure or the last]
    #[arg(long, value_name = "STEP", value_parser = value_parser!(u32).range(1..))]
    at: Option<u32>,
    /// A log in plain lines
    #[arg(long)]
    plain: bool,
    /// Play the answers again, and name the first difference
    #[arg(long, conflicts_with_all = ["seat", "at", "to_scenario"])]
    verify: bool,
    /// Print a scenario that plays the turn up to a step
    #[arg(long, conflicts_with = "seat")]
    to_scenario: bool,
}

pub fn run(args: ReplayArgs, context: &Context) -> Result<(), CommandError> {
    let record = read_record(args.file.as_deref(), None)?;
    if args.verify {
        return verify_record(context, &record);
    }
    let replay = Replay::new(&record).map_err(CommandError::invalid)?;
    let chosen_frame = args.chosen_frame(&replay)?;
    if args.to_scenario {
        let frame = chosen_frame
            .or(replay.first_with("fault"))
            .unwrap_or(replay.len() - 1);
        let line = replay.line_of(frame).unwrap_or_default();
        return print_scenario(context, &record, frame, line);
    }

    let viewpoint = args.viewpoint(&replay)?;
    let playback = ReplayConnection::new(replay, viewpoint, chosen_frame.unwrap_or(0));
    let mut client = Client::new(Box::new(playback));
    let options = context.terminal_options();
    run_front_end(&mut client, options, args.plain, PlainFrontEnd::replay)?;
    Ok(())
}

impl ReplayArgs {
    /// The frame that `--at` names. Users count steps from 1, and frames are counted from 0.
    fn chosen_frame(&self, replay: &Replay) -> Result<Option<usize>, CommandError> {
        let steps = replay.len();
        if steps == 0 {
            return Err(CommandError::invalid(text!(
                "nothing has happened yet in this game",
                "这局游戏还没有发生任何事"
            )));
        }
        let Some(step) = self.at else {
            return Ok(None);
        };
        if step as usize > steps {
            return Err(CommandError::usage(text!(
                "--at: the record has {steps} steps",
                "--at：这份记录只有 {steps} 步"
            )));
        }
        Ok(Some(step as usize - 1))
    }

    fn viewpoint(&self, replay: &Replay) -> Result<Viewpoint, CommandError> {
        let Some(number) = self.seat else {
            return Ok(Viewpoint::Open);
        };
        let seats = replay.seat_count();
        if usize::from(number) > seats {
            return Err(CommandError::usage(text!(
                "--seat: the table has {seats} seats",
                "--seat：牌桌只有 {seats} 个座位"
            )));
        }
        Ok(Viewpoint::Seat(Seat(number - 1)))
    }
}

/// Plays the record's answers again, and fails at the first difference.
fn verify_record(context: &Context, record: &Record) -> Result<(), CommandError> {
    let game = find_game(&record.header.setup.game).map_err(CommandError::invalid)?;
    let sources = sources_for(context, record);
    let program = context.load_from(&sources)?;
    let content = with_content(game, program.clone(), sources.clone());
    match verify(record, content.as_ref()) {
        Ok(verified) => print_verified(context, verified),
        Err(difference) => {
            let mut diagnostic = Diagnostic::error(difference);
            if record.end.hash != program.book.content.hash {
                diagnostic = diagnostic.help(text!(
                    "the content has changed since this game",
                    "这局游戏之后，内容已有改动"
                ));
            }
            Err(CommandError::Invalid(diagnostic))
        }
    }
}

fn print_verified(context: &Context, verified: Verified) -> Result<(), CommandError> {
    let Verified {
        answers,
        events,
        skipped_events,
    } = verified;
    let summary = text!(
        "The re-run is the same: {answers} answers and {events} events.",
        "重新运行的结果一致：{answers} 次回答，{events} 个事件。"
    );
    stdout::print_line(summary.get(context.lang));
    if skipped_events > 0 {
        let skipped = text!(
            "Not checked: {skipped_events} events played with other content.",
            "未检查：使用其他内容进行的 {skipped_events} 个事件。"
        );
        stdout::print_line(skipped.get(context.lang));
    }
    Ok(())
}

/// Prints a scenario that plays the turn up to `frame`, which is at `line` of the record.
fn print_scenario(
    context: &Context,
    record: &Record,
    frame: usize,
    line: usize,
) -> Result<(), CommandError> {
    if record.header.setup.game != Sanguosha.id() {
        return Err(CommandError::usage(text!(
            "scenarios are for Sanguosha only",
            "只有三国杀的对局可以写成场景"
        )));
    }
    let sources = sources_for(context, record);
    let program = context.load_from(&sources)?;
    let content = with_content(&Sanguosha, program.clone(), sources);
    let excerpt =
        excerpt(content.as_ref(), &program.book, record, line).map_err(CommandError::invalid)?;
    let file_name = record.path.file_stem().unwrap_or_default();
    let name = format!("Step {} of {}", frame + 1, file_name.display());
    let mut export = write_scenario(
        &program,
        excerpt.position,
        excerpt.steps_before,
        &name,
        context.lang,
    )
    .map_err(CommandError::invalid)?;
    if excerpt.is_cut_short {
        export.warnings.insert(0, dropped_answers_note());
    }
    if !export.verdict.passed() {
        export.warnings.push(text!(
            "this scenario fails as it stands",
            "这个场景目前无法通过"
        ));
    }
    stdout::print(&export.text(context.lang));

    for warning in export.warnings {
        context.warn(warning);
    }
    let verdict = export.verdict;
    if !verdict.passed() {
        let details = verdict.render(context.lang, uses_color(&io::stderr()));
        // If standard error is closed, there is nowhere to report that either.
        let _ = write!(io::stderr(), "{details}");
    }
    Ok(())
}
