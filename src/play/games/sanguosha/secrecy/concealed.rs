//! The twins of games with concealed generals, which no bundled pack has.

use std::rc::Rc;

use super::comparing::{Compared, TwinComparison};
use super::recording::{record_turn, replay_turn};
use super::twins::Twin;
use super::{first_round, program_with};
use crate::base::THREAD_STACK;

/// The two concealed generals differ in all that a general has.
const DATA: &str = r#"
[pack]
id = "veils"
version = "1.0.0"
api = 1

[general.owl]
kingdom = "wei"
gender = "female"
hp = 3
skills = ["veil"]

[general.fox]
kingdom = "wu"
gender = "male"
hp = 5
skills = ["veil", "spark", "mashu"]

[general.seer]
kingdom = "qun"
gender = "male"
hp = 4
skills = ["census"]
"#;

/// `census` shows everybody what a script can learn of the generals.
const SCRIPT: &str = r#"
sgs.skill("veil", { concealed = true }):on("general_entered", { run = function(me) me:draw(1) end })
sgs.skill("spark", { charge = { start = 1, max = 2 } }):modify("hand_limit", 1)
sgs.skill("census", { compulsory = true }):on("turn_start", {
  run = function(me)
    me:remember("unused", game.unused_generals, { visible = true })
    for _, other in ipairs(me.others) do
      local facts = { other.general or "none", other.kingdom or "none", other.gender, #other.skills }
      other:remember("facts", facts, { visible = true })
    end
  end,
})
"#;

const SEEDS: u64 = 3;

fn compare_first_turns() -> Compared {
    let program = program_with(DATA, SCRIPT);
    let game = program.game();
    let seer = name!("veils:seer");
    let generals = [seer, seer, name!("veils:owl"), seer, seer];
    let fox = name!("veils:fox");
    let skills = program.book.skills_of(fox);
    let mut compared = Compared::default();
    for seed in 0..SEEDS {
        for turn in first_round(&program, &game, &generals, seed) {
            let Some(twin) = Twin::concealing(fox, skills, &turn) else {
                continue;
            };
            let real = Rc::new(record_turn(&program, &game, &turn));
            let replayed = replay_turn(&program, &game, twin, real.clone());
            let label = format!("the turn of {:?} with seed {seed}", turn.seat);
            TwinComparison::new(label, &mut compared).compare(&real, &replayed);
        }
    }
    compared
}

#[test]
fn a_concealed_general_changes_nothing_for_the_others() {
    let thread = std::thread::Builder::new().stack_size(THREAD_STACK);
    let compared = thread.spawn(compare_first_turns).unwrap().join().unwrap();
    assert!(
        compared.updates > 0 && compared.questions > 0,
        "{compared:?}"
    );
    assert!(compared.look_aheads > 0, "{compared:?}");
    assert!(compared.noticed_by_knower > 0, "{compared:?}");
}
