//! The real engine, for trying moves. You should not need to change this file.

use std::env;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use super::{Setup, Standings};
use crate::game::{Action, View, GAME_NAME};
use crate::json::{self, json_struct, Codec, Json};

/// A match of your own, under the rules of the real one. If it refuses a request, the log says why
/// and it panics.
#[derive(Debug)]
pub struct Sim {
    process: Child,
    answers: BufReader<ChildStdout>,
}

/// The match after a step. The lists but `to_act` are by seat, and `result` is `None` until it is
/// over.
#[derive(Clone, Debug, Default)]
pub struct Answer {
    pub to_act: Vec<usize>,
    pub views: Vec<View>,
    pub errors: Vec<Vec<String>>,
    pub scores: Vec<f64>,
    pub result: Option<Standings>,
}

json_struct! { Answer {
    "toAct" => to_act,
    "views" => views,
    "errors" => errors,
    "scores" => scores,
    "result" => result,
} }

/// What to play out, `count` times for each candidate in `first`.
#[derive(Clone, Debug, Default)]
pub struct Playouts {
    /// 0 means 1.
    pub count: usize,
    /// With 0, each goes on to the end of the match.
    pub steps: usize,
    /// House bots, by seat. The default is `house:random`, and `house:idle` passes.
    pub bots: Vec<String>,
    pub seed: u64,
    /// Each has an action for each seat, or `None` to leave it to the bot.
    pub first: Vec<Vec<Option<Action>>>,
}

json_struct! { Playouts {
    "count" => count (omit_empty),
    "steps" => steps (omit_empty),
    "bots" => bots (omit_empty),
    "seed" => seed,
    "first" => first,
} }

/// Where one playout ended. `first` is its candidate's place in the list, or 0.
#[derive(Clone, Debug, Default)]
pub struct Playout {
    pub scores: Vec<f64>,
    pub ranks: Vec<usize>,
    pub steps: usize,
    pub over: bool,
    pub first: usize,
    /// By seat, why orders of the candidate were ignored, if any were.
    pub errors: Vec<Vec<String>>,
}

json_struct! { Playout {
    "scores" => scores,
    "ranks" => ranks,
    "steps" => steps,
    "over" => over,
    "first" => first,
    "errors" => errors,
} }

#[derive(Default)]
struct Outcomes {
    playouts: Vec<Playout>,
}

json_struct! { Outcomes { "playouts" => playouts, } }

impl Sim {
    pub fn new(setup: &Setup) -> Self {
        let program = env::var_os("BOUT").unwrap_or_else(|| "@PROGRAM@".into());
        let mut process = Command::new(program)
            .args(["sim", "-"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("cannot start the simulator");
        let answers = BufReader::new(process.stdout.take().unwrap());
        let mut sim = Self { process, answers };
        let (seats, seed) = (setup.players.len(), setup.seed);
        let rules = json::to_string(&setup.rules);
        sim.send(&format!(
            r#"{{"game":"{GAME_NAME}","rules":{rules},"players":{seats},"seed":{seed},"want":[]}}"#
        ));
        sim
    }

    /// Starts a new match. `bots`, unless it is empty, is by seat: a bot such as `house:greedy`, or
    /// `None` for you.
    pub fn reset(&mut self, seed: u64, bots: &[Option<&str>]) {
        let bots: Vec<_> = bots.iter().map(|bot| bot.map(String::from)).collect();
        let bots = json::to_string(&Some(bots).filter(|bots| !bots.is_empty()));
        self.ask::<Json>(&format!(r#"{{"reset":{{"seed":{seed},"bots":{bots}}}}}"#));
    }

    /// Goes to the position that a view shows.
    pub fn set_view(&mut self, view: &View) {
        self.tell::<Json>("view", view);
    }

    /// Goes to a position, in the form that the rulebook gives.
    pub fn set_state(&mut self, state: &Json) {
        self.tell::<Json>("state", state);
    }

    pub fn save(&mut self, slot: usize) {
        self.tell::<Json>("save", &slot);
    }

    pub fn load(&mut self, slot: usize) {
        self.tell::<Json>("load", &slot);
    }

    /// Plays an action for each seat. `None` passes.
    pub fn step(&mut self, actions: Vec<Option<Action>>) -> Answer {
        let actions = json::to_string(&actions);
        let want = r#"["toAct","views","errors","scores","result"]"#;
        self.ask(&format!(r#"{{"actions":{actions},"want":{want}}}"#))
    }

    /// Has house bots play on, and changes nothing.
    pub fn playouts(&mut self, playouts: &Playouts) -> Vec<Playout> {
        self.tell::<Outcomes>("playouts", playouts).playouts
    }

    /// Sends any line that `@PROGRAM@ sim` takes, and returns what its `want` names.
    pub fn ask<T: Codec>(&mut self, line: &str) -> T {
        self.send(line);
        let mut answer = String::new();
        match self.answers.read_line(&mut answer) {
            Ok(1..) => json::from_str(&answer).expect("cannot read the simulator's answer"),
            _ => panic!("the simulator has stopped; the log above says why"),
        }
    }

    fn tell<T: Codec>(&mut self, key: &str, value: &impl Codec) -> T {
        self.ask(&format!(r#"{{"{key}":{}}}"#, json::to_string(value)))
    }

    fn send(&mut self, line: &str) {
        let input = self.process.stdin.as_mut().unwrap();
        // Its end is noticed where it fails to answer.
        let _ = input.write_all(format!("{line}\n").as_bytes());
    }
}

impl Drop for Sim {
    fn drop(&mut self) {
        // This closes its input first.
        let _ = self.process.wait();
    }
}
