//! Random tables, and the loop that tests a property on each.

use std::cell::Cell;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::base::{MAX_SEATS, THREAD_STACK};
use crate::engine::bot::BotKind;
use crate::engine::content::{Catalog, Sources};
use crate::engine::lua::Program;
use crate::engine::options::{GameOptions, SimOptions, with_later_packs};
use crate::engine::rules::Game;
use crate::engine::state::{Opening, State};

/// How many tables a property is tested on, unless `PROPTEST_CASES` says otherwise.
const DEFAULT_TABLES: u32 = 24;

pub static PROGRAM: LazyLock<Program> = LazyLock::new(|| {
    let (program, diagnostics) = Program::load(&Sources::default());
    assert_eq!(diagnostics, []);
    program
});

#[derive(Clone, Debug)]
pub struct RandomTable {
    pub options: SimOptions,
    choose_generals: bool,
    pub seed: u64,
}

impl RandomTable {
    pub fn deal(&self) -> State {
        let mut setup = self.options.table.resolve(&PROGRAM.book).unwrap();
        if self.choose_generals {
            setup.opening = Opening::Chosen;
        }
        self.options.deal(&setup, &PROGRAM.book, self.seed)
    }
}

fn any_id<T>(catalog: &Catalog<T>) -> impl Strategy<Value = String> + use<T> {
    let ids: Vec<String> = catalog.iter().map(|(id, _)| id.to_string()).collect();
    select(ids)
}

prop_compose! {
    fn any_table()(
        players in 2..=MAX_SEATS,
        mode in any_id(&PROGRAM.book.content.modes),
        deck in any_id(&PROGRAM.book.content.decks),
        bot in select(vec![BotKind::Random, BotKind::Basic, BotKind::Eager]),
        mix_skills in any::<bool>(),
        choose_generals in any::<bool>(),
        seed in 0..1_000_000u64,
    ) -> RandomTable {
        let table = GameOptions {
            players,
            mode,
            deck,
            packs: with_later_packs(vec!["all".into()]),
            bots: vec![bot],
            ..GameOptions::default()
        };
        RandomTable {
            options: SimOptions { table, mix_skills, no_hints: false },
            choose_generals: choose_generals && !mix_skills,
            seed,
        }
    }
}

fn any_playable_table() -> impl Strategy<Value = RandomTable> {
    any_table().prop_filter("the mode must seat that many", |table| {
        table.options.table.resolve(&PROGRAM.book).is_ok()
    })
}

fn proptest_config() -> Config {
    let mut config = Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        // A panic can leave the machine in the middle of a call, so a failing table is not shrunk.
        max_shrink_iters: 0,
        ..Config::default()
    };
    if std::env::var_os("PROPTEST_CASES").is_none() {
        config.cases = DEFAULT_TABLES;
    }
    config
}

/// Tests `property` on random tables, the same ones each time. It returns how often it had
/// something to check, and the test fails if that was seldom.
pub fn for_all_tables(property: fn(&RandomTable, &Game) -> usize) {
    let run = move || {
        let config = proptest_config();
        let table_count = config.cases as usize;
        let game = PROGRAM.game();
        let checks = Cell::new(0);
        let result = TestRunner::new(config).run(&any_playable_table(), |table| {
            checks.set(checks.get() + property(&table, &game));
            Ok(())
        });
        if let Err(failure) = result {
            panic!("{failure}");
        }
        let checks = checks.get();
        assert!(checks > table_count, "only {checks} checks were made");
    };
    std::thread::Builder::new()
        .stack_size(THREAD_STACK)
        .spawn(run)
        .unwrap()
        .join()
        .unwrap();
}
