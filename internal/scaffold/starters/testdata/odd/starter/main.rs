//! Sends each parcel back, and uses every helper on the way.

mod game;
mod json;
mod protocol;

use game::*;
use protocol::{Player, Setup, Standings, Turn};

struct Bot {
    setup: Setup,
    number: u32,
}

fn main() {
    let mut number = 0;
    protocol::run(|setup| {
        number += 1;
        Bot { setup, number }
    });
}

impl Player for Bot {
    fn act(&mut self, view: View, turn: &mut Turn) -> Option<Action> {
        let Bot { setup, number } = self;
        println!(r#"{{"step":{},"action":null}}"#, turn.step);
        let (name, time) = (&setup.players[setup.seat], setup.clock.step_ms);
        let errors = turn.errors.join(" ");
        turn.log(format!(
            "match {number} as {name} with {time} ms é {errors}"
        ));
        turn.line(1, 2, 3, 4);
        turn.circle(f64::NAN, 0.0, 1);
        turn.circle(1.5, 2.0, 3);
        turn.cell(1, 2);
        turn.color = "red".into();
        turn.text(1, 2, "hi");
        assert_ne!(turn.step, setup.rules.crash_at, "broken on purpose");
        let luck = if turn.step == setup.rules.nan_at {
            f64::NAN
        } else {
            setup.rng.next_f64()
        };
        let parcel = json::from_str(&json::to_string(&view.parcel)).unwrap();
        Some(Action { parcel, luck })
    }

    fn end(&mut self, result: Standings) {
        println!("ranked {}", result.ranks[0]);
    }
}
