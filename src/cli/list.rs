//! `sgs list`: everything of one kind.

use super::{CommandError, Context};
use crate::base::stdout;
use crate::engine::narration::{Narrator, Reference, ReferenceKind};

/// List the generals, skills, cards, decks, modes, options, packs or timings
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sgs list generals --lang zh")]
pub struct ListArgs {
    #[arg(ignore_case = true)]
    kind: ReferenceKind,
    /// Print an array of objects
    #[arg(long)]
    json: bool,
}

pub fn run(args: ListArgs, context: &Context) -> Result<(), CommandError> {
    let book = &context.load()?.book;
    let reference = Reference {
        book,
        narrator: &Narrator::new(book, context.lang, Vec::new()),
    };
    let output = if args.json {
        format!("{:#}", reference.json(&reference.items(args.kind)))
    } else {
        reference.list(args.kind).join("\n")
    };
    stdout::print_line(&output);
    Ok(())
}
