//! `sgs show`: everything that has an id.

use std::io::{Write, stdout};

use super::{Context, Failure};
use crate::narration::{Narrator, Reference};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  sgs show cao_cao")]
pub struct Show {
    /// The id or name of a general, skill, card, deck, mode, pack or timing
    id: String,
    /// Print an array of objects
    #[arg(long)]
    json: bool,
}

impl Show {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let book = &context.load()?.book;
        let reference = Reference { book, narrator: &Narrator::new(book, context.lang, Vec::new()) };
        let items = reference.find(&self.id).map_err(Failure::Usage)?;
        let output = match self.json {
            true => format!("{:#}", reference.json(&items)),
            false => items.iter().map(|item| reference.page(item).join("\n")).collect::<Vec<_>>().join("\n\n"),
        };
        Ok(writeln!(stdout(), "{output}")?)
    }
}
