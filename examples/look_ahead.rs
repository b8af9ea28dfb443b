//! Steps through a duel, and tries each card in a copy of the game before it plays one.
//!
//! `cargo run --example look_ahead`

use sanguosha::protocol::Seat;
use sanguosha::{Answer, Ask, Engine, Error, Game, Setup};

const ME: Seat = Seat(0);

/// The hint, and each offer that is complete as it stands or with one target.
fn candidates(ask: &Ask) -> Vec<Answer> {
    let mut answers = vec![ask.hint()];
    for offer in &ask.question().offers {
        let mut selection = offer.start.clone();
        if let Some(target) = offer.next.targets.first() {
            selection.targets.push(*target);
        }
        if ask.next(&selection).is_ok_and(|next| next.complete) {
            answers.push(Answer::Take(selection));
        }
    }
    answers
}

/// How much more hp than the others we have at our next question, after this answer.
fn lead_after(game: &Game, answer: &Answer) -> Result<i32, Error> {
    let mut copy = game.try_clone()?;
    copy.answer(answer)?;
    let Some(view) = copy.view(Some(ME)) else {
        return Ok(0);
    };
    let mut lead = 0;
    for player in &view.seats {
        let hp = player.hp.unwrap_or(0);
        lead += if player.seat == ME { hp } else { -hp };
    }
    Ok(lead)
}

fn main() -> Result<(), Error> {
    let setup = Setup::new("sanguosha", 7)
        .option("players", 2)
        .option("mode", "free");
    let mut game = Engine::load(&[])?.start(&setup)?;
    while let Some(ask) = game.ask() {
        let mut best = ask.hint();
        let mut best_lead = i32::MIN;
        for answer in candidates(&ask) {
            let lead = lead_after(&game, &answer)?;
            if lead > best_lead {
                best = answer;
                best_lead = lead;
            }
        }
        game.answer(&best)?;
    }
    if let Some(outcome) = game.outcome() {
        println!("{}", outcome.line.en);
    }
    Ok(())
}
