//! Sends each parcel back, and uses every helper on the way.

mod game;
mod json;
mod protocol;

use game::*;
use protocol::sim::{Playouts, Sim};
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

fn search(mut sim: Sim, view: &View, turn: &mut Turn) {
    let luck = |luck| {
        let parcel = Parcel::default();
        vec![Some(Action { parcel, luck }), None]
    };
    sim.reset(3, &[None, Some("house:idle")]);
    sim.set_state(&json::Json::Int(1));
    sim.set_view(view);
    sim.save(7);
    sim.step(luck(5.0));
    sim.load(7);
    let answer = sim.step(luck(1.0));
    let last = &sim.playouts(&Playouts {
        count: 2,
        bots: vec!["house:idle".into(); 2],
        seed: 5,
        first: vec![vec![None, None], luck(3.0)],
        ..Playouts::default()
    })[3];
    let result = sim.step(vec![None, None]).result.unwrap();
    turn.metric("luck", answer.scores[0]);
    turn.metric("step", answer.scores[1]);
    turn.metric("views", answer.views.len() as f64);
    turn.metric("playedOut", last.scores[0]);
    turn.metric("first", last.first as f64);
    turn.metric("ignored", last.errors[0].len() as f64);
    turn.metric("steps", last.steps as f64);
    turn.metric("rank", result.ranks[0] as f64);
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
        let word = setup.param("word", String::new()) == "a b";
        let whole = setup.param("count", 0) + 10 * i32::from(word) + setup.param("missing", 100);
        turn.metric("params", f64::from(whole) + setup.param("share", 0.0));
        turn.metric("dropped", f64::NAN);
        if setup.param("search", false) && turn.step == 2 {
            search(Sim::new(setup), &view, turn);
        }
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
