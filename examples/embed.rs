//! Plays a game from Rust, with a controller that aims its cards at the weakest player.
//!
//! `cargo run --example embed -- [MOD...]`

use std::path::PathBuf;

use sanguosha::protocol::{Event, OfferKind, View};
use sanguosha::{Answer, Ask, Controller, Engine, Error, Setup};

struct Bully;

impl Controller for Bully {
    fn answer(&mut self, ask: &Ask) -> Answer {
        let view = ask.view();
        for offer in ask
            .question()
            .offers
            .iter()
            .filter(|offer| offer.kind == OfferKind::Play)
        {
            let others = offer
                .next
                .targets
                .iter()
                .filter(|seat| Some(**seat) != view.viewer);
            let Some(weakest) = others.min_by_key(|seat| view.seats[seat.index()].hp) else {
                continue;
            };
            let mut selection = offer.start.clone();
            selection.targets.push(*weakest);
            if ask.next(&selection).is_ok_and(|next| next.complete) {
                return Answer::Take(selection);
            }
        }
        ask.hint()
    }

    fn observe(&mut self, events: &[Event], _view: &View) {
        events
            .iter()
            .filter_map(|event| event.line.as_ref())
            .for_each(|line| println!("{}", line.en));
    }
}

fn main() -> Result<(), Error> {
    let mods: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let setup = Setup::new("sanguosha", 7)
        .option("players", 3)
        .option("mode", "free");
    let played = Engine::load(&mods)?.play(&setup, &mut Bully)?;
    played
        .problems
        .iter()
        .for_each(|problem| eprintln!("{problem}"));
    Ok(())
}
