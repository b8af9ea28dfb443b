//! `sgs show`: everything that has an id.

use std::io::{self, Write};

use super::{CommandError, Context};
use crate::engine::narration::{Narrator, Reference};

/// Show everything that has an id
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sgs show cao_cao")]
pub struct Args {
    /// The id or name of a general, skill, card, deck, mode, pack or timing
    id: String,
    /// Print an array of objects
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, context: &Context) -> Result<(), CommandError> {
    let book = &context.load()?.book;
    let reference = Reference {
        book,
        narrator: &Narrator::new(book, context.lang, Vec::new()),
    };
    let items = reference.find(&args.id).map_err(CommandError::Usage)?;
    let output = match args.json {
        true => format!("{:#}", reference.json(&items)),
        false => items
            .iter()
            .map(|item| reference.page(item).join("\n"))
            .collect::<Vec<_>>()
            .join("\n\n"),
    };
    Ok(writeln!(io::stdout(), "{output}")?)
}
