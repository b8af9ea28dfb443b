//! `sgs show`: everything that has an id.

use super::{CommandError, Context};
use crate::base::stdout;
use crate::engine::narration::{Narrator, Reference};

/// Show everything that has an id
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sgs show cao_cao")]
pub struct ShowArgs {
    /// The id or name of a general, skill, card, deck, mode, pack or timing
    id: String,
    /// Print an array of objects
    #[arg(long)]
    json: bool,
}

pub fn run(args: ShowArgs, context: &Context) -> Result<(), CommandError> {
    let book = &context.load()?.book;
    let reference = Reference {
        book,
        narrator: &Narrator::new(book, context.lang, Vec::new()),
    };
    let items = reference.find(&args.id).map_err(CommandError::Usage)?;
    let output = if args.json {
        format!("{:#}", reference.json(&items))
    } else {
        let pages: Vec<String> = items
            .iter()
            .map(|item| reference.page(item).join("\n"))
            .collect();
        pages.join("\n\n")
    };
    stdout::print_line(&output);
    Ok(())
}
