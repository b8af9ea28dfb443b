//! `sgs replay`: look at a record, check it, or make a scenario of it.

use std::io::{self, Write};
use std::path::PathBuf;

use super::context::uses_color;
use super::records::{read_record, sources_for};
use super::{CommandError, Context};
use crate::base::source::Diagnostic;
use crate::base::{MAX_SEATS, Seat};
use crate::frontend::client::{Client, Playback};
use crate::frontend::terminal::{Plain, show};
use crate::play::games::{Sanguosha, excerpt, find_game};
use crate::play::record::{Record, Replay};
use crate::play::room::{Hosted, Launch, Verified, verify};
use crate::protocol::Viewpoint;
use crate::tools::scenario::write_scenario;

/// Step through a recorded game, finished or not
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sgs replay game.jsonl --seat 2
  sgs replay game.jsonl --verify
  sgs replay game.jsonl --to-scenario --at 120 > tests/scenarios/odd.toml")]
pub struct Args {
    /// The record [default: the last one in your data folder]
    file: Option<PathBuf>,
    /// See what this seat saw [default: all cards open]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=MAX_SEATS as i64))]
    seat: Option<u8>,
    /// The step to begin at, or to make a scenario of [default: the first; for a scenario, a script's failure or the last]
    #[arg(long, value_name = "STEP", value_parser = clap::value_parser!(u32).range(1..))]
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

pub fn run(args: Args, context: &Context) -> Result<(), CommandError> {
    let record = read_record(args.file.as_deref(), None)?;
    if args.verify {
        return check(context, &record);
    }
    let replay = Replay::new(&record).map_err(CommandError::invalid)?;
    let (frame, steps) = (args.at.map(|step| step as usize - 1), replay.len());
    if steps == 0 {
        return Err(CommandError::invalid(text!(
            "nothing has happened yet in this game",
            "这局游戏还没有发生任何事"
        )));
    }
    if frame.is_some_and(|frame| frame >= steps) {
        return Err(CommandError::usage(text!(
            "--at: the record has {steps} steps",
            "--at：这份记录只有 {steps} 步"
        )));
    }
    if args.to_scenario {
        let frame = frame.or(replay.first_with("fault")).unwrap_or(steps - 1);
        return print_scenario(
            context,
            &record,
            frame,
            replay.line_of(frame).unwrap_or_default(),
        );
    }
    let seats = replay.seats();
    if args.seat.is_some_and(|seat| usize::from(seat) > seats) {
        return Err(CommandError::usage(text!(
            "--seat: the table has {seats} seats",
            "--seat：牌桌只有 {seats} 个座位"
        )));
    }
    let viewpoint = args
        .seat
        .map_or(Viewpoint::Open, |number| Viewpoint::Seat(Seat(number - 1)));
    let mut client = Client::new(Box::new(Playback::new(
        replay,
        viewpoint,
        frame.unwrap_or(0),
    )));
    show(
        &mut client,
        context.terminal_options(),
        args.plain,
        Plain::replay,
    )?;
    Ok(())
}

fn check(context: &Context, record: &Record) -> Result<(), CommandError> {
    let (game, sources) = (
        find_game(&record.header.setup.game).map_err(CommandError::invalid)?,
        sources_for(context, record),
    );
    let program = context.load_from(&sources)?;
    let has_changed = record.end.hash != program.book.content.hash;
    let changed = has_changed.then(|| {
        text!(
            "the content has changed since this game",
            "这局游戏之后，内容已有改动"
        )
    });
    let Verified {
        answers,
        events,
        skipped_events,
    } = verify(record, || {
        Launch::new(game, program.clone(), sources.clone())
    })
    .map_err(|difference| CommandError::Invalid(Diagnostic::error(difference).help(changed)))?;
    let same = text!(
        "The re-run is the same: {answers} answers and {events} events.",
        "重新运行的结果一致：{answers} 次回答，{events} 个事件。"
    );
    let skipped = text!(
        "Not checked: {skipped_events} events played with other content.",
        "未检查：使用其他内容进行的 {skipped_events} 个事件。"
    );
    let mut lines = [same]
        .into_iter()
        .chain((skipped_events > 0).then_some(skipped));
    Ok(lines.try_for_each(|line| writeln!(io::stdout(), "{}", line.get(context.lang)))?)
}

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
    let program = context.load_from(&sources_for(context, record))?;
    let (position, moment) = excerpt(&program.book, record, line).map_err(CommandError::invalid)?;
    let name = format!(
        "Step {} of {}",
        frame + 1,
        record
            .path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
    );
    let (scenario, verdict) = write_scenario(&program, position, moment, &name, context.lang)
        .map_err(CommandError::invalid)?;
    io::stdout().write_all(scenario.as_bytes())?;
    if !verdict.passed() {
        context.report(&Diagnostic::warning(text!(
            "this scenario fails as it stands",
            "这个场景目前无法通过"
        )));
        write!(
            io::stderr(),
            "{}",
            verdict.render(context.lang, uses_color(&io::stderr()))
        )?;
    }
    Ok(())
}
