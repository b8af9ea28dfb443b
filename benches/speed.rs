//! Measures the `sgs` binary as users run it. `cargo bench --bench speed -- turn` runs the parts
//! with that in their name.

use std::fmt::Write;
use std::io::ErrorKind;
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::time::{Duration, Instant};

const SGS: &str = env!("CARGO_BIN_EXE_sgs");

type Measure = fn(&Path);

fn main() {
    let parts: [(&str, Measure); 6] = [
        ("turn", turn),
        ("threads", threads),
        ("memory", memory),
        ("start_up", start_up),
        ("unused_generals", unused_generals),
        ("crossings", crossings),
    ];
    let wanted: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    for (name, measure) in parts {
        if wanted.is_empty() || wanted.iter().any(|word| name.contains(word)) {
            // An empty folder, so that the embedded content is what runs.
            measure(tempfile::tempdir().unwrap().path());
        }
    }
}

fn sim(mut command: Command, folder: &Path, games: u32, options: &str) -> Command {
    command.current_dir(folder).args([
        "sim",
        "--json",
        "--seed",
        "1",
        "--games",
        &games.to_string(),
    ]);
    command.args(options.split_whitespace());
    command
}

fn turns(json: &[u8]) -> f64 {
    serde_json::from_slice::<serde_json::Value>(json).unwrap()["turns"]
        .as_f64()
        .unwrap()
}

fn assert_succeeded(output: &Output) {
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{errors}");
}

/// The time and output of the best of some runs, since other work on the machine only adds time.
fn best_time(runs: u32, command: &mut Command) -> (Duration, Vec<u8>) {
    let mut results = Vec::new();
    for _ in 0..runs {
        let start = Instant::now();
        let output = command.output().unwrap();
        assert_succeeded(&output);
        results.push((start.elapsed(), output.stdout));
    }
    results.into_iter().min().unwrap()
}

struct Profile {
    instructions: f64,
    turns: f64,
}

/// Counts the instructions of a simulation. Returns `None` only if valgrind isn't installed.
fn profile(folder: &Path, games: u32, options: &str) -> Option<Profile> {
    let mut valgrind = Command::new("valgrind");
    valgrind.args(["--tool=callgrind", "--callgrind-out-file=profile", SGS]);
    let output = match sim(valgrind, folder, games, &format!("--threads 1 {options}")).output() {
        Err(error) if error.kind() == ErrorKind::NotFound => return None,
        result => result.unwrap(),
    };
    assert_succeeded(&output);
    let report = String::from_utf8_lossy(&output.stderr);
    let (_, rest) = report.split_once("Collected : ").expect(&report);
    let count = rest.split_whitespace().next().unwrap();
    Some(Profile {
        instructions: count.parse().unwrap(),
        turns: turns(&output.stdout),
    })
}

/// The difference between two runs leaves start-up out.
fn instructions_per_turn(folder: &Path, options: &str) -> String {
    let Some(short) = profile(folder, 5, options) else {
        return "(needs valgrind)".into();
    };
    let long = profile(folder, 45, options).unwrap();
    let per_turn = (long.instructions - short.instructions) / (long.turns - short.turns);
    format!("{per_turn:.0}")
}

fn turn(folder: &Path) {
    println!("instructions a turn: {}", instructions_per_turn(folder, ""));
    let (time, json) = best_time(2, &mut sim(Command::new(SGS), folder, 5_000, "--threads 1"));
    println!(
        "milliseconds a turn: {:.4} (5,000 games in {time:.2?})",
        time.as_secs_f64() * 1e3 / turns(&json)
    );
}

fn threads(folder: &Path) {
    let time = |options| best_time(2, &mut sim(Command::new(SGS), folder, 5_000, options)).0;
    println!(
        "two threads against one: {:.2} times",
        time("--threads 1").div_duration_f64(time("--threads 2"))
    );
}

fn memory(folder: &Path) {
    for games in [10_000, 100_000] {
        let mut child = sim(Command::new(SGS), folder, games, "--threads 2")
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        let mut peak = "(needs Linux)".to_string();
        while child.try_wait().unwrap().is_none() {
            let status =
                std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
            if let Some(size) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
                peak = size.trim().into();
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        assert!(child.wait().unwrap().success());
        println!("peak memory in {games} games: {peak}");
    }
}

fn start_up(folder: &Path) {
    let (time, _) = best_time(
        20,
        Command::new(SGS)
            .current_dir(folder)
            .args(["list", "packs"]),
    );
    println!("start-up, loading every bundled pack: {time:.1?}");
}

fn write_mod(folder: &Path, data: &str, script: &str) {
    let pack = format!("[pack]\nid = \"bench\"\nversion = \"1.0.0\"\napi = 1\n{data}");
    for (path, text) in [
        ("mod/data/pack.toml", pack.as_str()),
        ("mod/scripts/skills.lua", script),
    ] {
        std::fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
        std::fs::write(folder.join(path), text).unwrap();
    }
}

fn general(id: &str) -> String {
    format!("[general.{id}]\ngender = \"male\"\nhp = 4\nskills = [\"{id}\"]\n")
}

fn unused_generals(folder: &Path) {
    let mut data = String::new();
    let mut script = String::new();
    for id in (0..1_000).map(|number| format!("extra_{number}")) {
        data += &general(&id);
        writeln!(
            script,
            "sgs.skill('{id}'):on('card_used', {{ run = function(me) me:draw(1) end }})"
        )
        .unwrap();
    }
    write_mod(folder, &data, &script);
    let cost = instructions_per_turn(folder, "--mod mod --packs standard");
    println!("instructions a turn with 1,000 more generals loaded: {cost}");
}

/// What a script pays for each kind of call into the engine, loop included.
fn crossings(folder: &Path) {
    const REPEATS: u32 = 20_000;
    let cost = |statement: &str| {
        let run = format!("function(me) for _ = 1, {REPEATS} do {statement} end end");
        write_mod(
            folder,
            &general("probe"),
            &format!("sgs.skill('probe'):on('game_start', {{ ask = false, run = {run} }})"),
        );
        profile(
            folder,
            1,
            "--mod mod --generals probe,soldier --players 2 --bot random",
        )
        .map(|profile| profile.instructions)
    };
    let Some(baseline) = cost("break") else {
        println!("crossings: (needs valgrind)");
        return;
    };
    for statement in [
        "local _ = 1",
        "local _ = me.hp",
        "me:distance_to(me)",
        "local _ = me.hand",
    ] {
        println!(
            "instructions for `{statement}`: {:.0}",
            (cost(statement).unwrap() - baseline) / f64::from(REPEATS)
        );
    }
}
