//! No bot's answer depends on what its seat can't see.

use super::*;

const KINDS: [BotKind; 4] = [
    BotKind::Random,
    BotKind::Eager,
    BotKind::Basic,
    BotKind::Search,
];
const PLAYERS: usize = 5;

fn bots(kind: BotKind) -> Bots {
    Bots::new(&BUNDLED, &[kind; PLAYERS], 7, NO_HINTS)
}

fn first_game(seed: u64) -> State {
    let generals = BUNDLED
        .book
        .content
        .generals
        .iter()
        .map(|(general, _)| general);
    let pool: Vec<Name> = generals
        .filter(|general| general.pack() == Some(name!("standard")))
        .collect();
    deal(&BUNDLED, "identity", PLAYERS, &pool, seed)
}

fn swap_secrets(game: &Game, seat: Seat) -> State {
    let mut state = game.state().clone();
    state.redeal(
        seat,
        game.open_hands(seat),
        Random::new(state.questions.into(), 9),
    );
    state
}

/// Plays as `basic`, and calls the function at each question.
struct Watch<F>(Bots, F);

impl<F: FnMut(&Ask) -> Result<(), Interrupt>> Controller for Watch<F> {
    fn answer(&mut self, ask: &Ask) -> Result<Answer, Interrupt> {
        self.1(ask)?;
        self.0.answer(ask)
    }
}

#[test]
fn swapping_secrets_under_an_open_question_changes_no_answer() {
    on_big_stack(|| {
        let check = |ask: &Ask| {
            let game = ask.referee();
            let answers = || {
                [BotKind::Random, BotKind::Eager, BotKind::Basic].map(|kind| bots(kind).answer(ask))
            };
            let (before, swapped) = (answers(), swap_secrets(game, ask.question.seat));
            let real = game.write(|state| std::mem::replace(state, swapped));
            assert_eq!(answers(), before);
            game.write(|state| *state = real);
            Ok(())
        };
        for seed in 0..2 {
            play(
                &BUNDLED.game(),
                first_game(seed),
                Watch(bots(BotKind::Basic), check),
            );
        }
    });
}

/// Forks replay from a checkpoint, so for `search` the secrets have to be swapped there.
#[test]
fn swapping_secrets_at_a_checkpoint_changes_no_answer() {
    on_big_stack(|| {
        let pairs = Rc::new(RefCell::new(Vec::new()));
        let found = pairs.clone();
        let collect = move |ask: &Ask| {
            let position = ask.referee().position().unwrap();
            if position.steps.is_empty()
                && position.checkpoint.stage == Stage::Playing
                && ask.question.offers.len() > 1
            {
                let mut swapped = swap_secrets(ask.referee(), ask.question.seat);
                swapped.questions = position.checkpoint.questions;
                found.borrow_mut().push([position.checkpoint, swapped]);
            }
            Ok(())
        };
        let game = BUNDLED.game();
        play(&game, first_game(4), Watch(bots(BotKind::Basic), collect));
        let pairs = pairs.take();
        assert!(
            pairs.len() > 10
                && pairs
                    .iter()
                    .any(|[real, swapped]| real.players != swapped.players)
        );
        for (pair, kind) in pairs
            .iter()
            .take(12)
            .flat_map(|pair| KINDS.map(|kind| (pair, kind)))
        {
            let [real, swapped] = pair.clone().map(|state| {
                let answer = Rc::new(RefCell::new(None));
                let given = answer.clone();
                let once = move |ask: &Ask| {
                    given.replace(Some(bots(kind).answer(ask)?));
                    Err(Interrupt)
                };
                play(&game, state, Watch(bots(kind), once));
                answer.take().unwrap()
            });
            assert_eq!(real, swapped, "{kind:?}");
        }
    });
}
