//! A clone of the bots answers as the original would, and leaves the original as it was.

use super::*;

const KINDS: [BotKind; 5] = [
    BotKind::Random,
    BotKind::Eager,
    BotKind::Basic,
    BotKind::Search,
    BotKind::Basic,
];
const QUESTIONS: u32 = 80;

/// Asks a clone each question first, and then the original.
struct ComparingWithClone {
    bots: Bots,
    questions_left: u32,
}

impl Controller for ComparingWithClone {
    fn answer(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        if self.questions_left == 0 {
            return Err(Interrupt);
        }
        self.questions_left -= 1;
        let answer_of_clone = self.bots.clone().answer(ask)?;
        let answer = self.bots.answer(ask)?;
        assert_eq!(answer_of_clone, answer);
        Ok(answer)
    }
}

#[test]
fn a_clone_answers_like_the_original() {
    on_big_stack(|| {
        let game = BUNDLED.game();
        let state = deal(&BUNDLED, "identity", KINDS.len(), &[id("soldier")], 1);
        let controller = ComparingWithClone {
            bots: Bots::new(&BUNDLED, &KINDS, 1, NO_HINTS),
            questions_left: QUESTIONS,
        };
        play(&game, state, controller);
        assert!(game.state().questions >= QUESTIONS);
    });
}
