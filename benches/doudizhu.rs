//! Times random games of Dou Dizhu, deal and auction included, on one thread: the `sgs` binary
//! beside OpenSpiel.
//!
//!     python3 -m venv spiel && spiel/bin/pip install open_spiel
//!     OPEN_SPIEL_PYTHON=spiel/bin/python cargo bench --bench doudizhu

use std::process::Command;
use std::time::Instant;

const MICROSECONDS_PER_SECOND: f64 = 1e6;
const ROUNDS: usize = 5;
const OUR_GAMES: u32 = 200_000;
const THEIR_GAMES: u32 = 20_000;

/// Prints the seconds of the games alone, which run in C++.
const OPEN_SPIEL: &str = "
import sys, time, pyspiel
game = pyspiel.load_game('dou_dizhu')
bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(3)]
start = time.perf_counter()
for seed in range(int(sys.argv[1])):
    pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)
print(time.perf_counter() - start)
";

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

/// Microseconds a game, with the program's start-up counted in.
fn time_sgs() -> f64 {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sgs"));
    command.args([
        "doudizhu",
        "sim",
        "--json",
        "--bot",
        "random",
        "--threads",
        "1",
        "--games",
        &OUR_GAMES.to_string(),
    ]);
    let start = Instant::now();
    output(&mut command);
    start.elapsed().as_secs_f64() * MICROSECONDS_PER_SECOND / f64::from(OUR_GAMES)
}

/// Microseconds a game.
fn time_open_spiel(python: &str) -> f64 {
    let seconds = output(Command::new(python).args(["-c", OPEN_SPIEL, &THEIR_GAMES.to_string()]));
    seconds.trim().parse::<f64>().unwrap() * MICROSECONDS_PER_SECOND / f64::from(THEIR_GAMES)
}

fn main() {
    let python = std::env::var("OPEN_SPIEL_PYTHON").ok();
    // They take turns, and the best round counts, since other work on the machine only ever adds
    // time.
    let mut our_best = f64::INFINITY;
    let mut their_best = f64::INFINITY;
    for _ in 0..ROUNDS {
        our_best = our_best.min(time_sgs());
        if let Some(python) = &python {
            their_best = their_best.min(time_open_spiel(python));
        }
    }
    println!("sgs: {our_best:.1} µs a game");
    match python {
        Some(_) => println!(
            "OpenSpiel: {their_best:.1} µs a game, {:.1} times as long",
            their_best / our_best
        ),
        None => {
            println!(
                "OpenSpiel: not run. Set OPEN_SPIEL_PYTHON to a Python that has had `pip install open_spiel`."
            )
        }
    }
}
