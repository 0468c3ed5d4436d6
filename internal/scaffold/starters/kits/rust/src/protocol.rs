//! Talks to bout. You should not need to change this file.

#![allow(dead_code)] // A bot need not use all of it.

pub mod sim;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::{env, process};

use crate::game::{Action, Rules, View, GAME_NAME};
use crate::json::{self, json_struct, Json};

/// Plays one match.
pub trait Player {
    /// Decides one step. `None` passes.
    fn act(&mut self, view: View, turn: &mut Turn) -> Option<Action>;

    /// Is called when the match is over.
    fn end(&mut self, _result: Standings) {}
}

/// What a bot is told before its match.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    pub seat: usize,
    pub players: Vec<String>,
    pub rules: Rules,
    pub clock: Clock,
    pub seed: u64,
    /// It has been seeded with `seed`.
    pub rng: Rng,
    pub params: BTreeMap<String, Json>,
}

impl Setup {
    /// Gives a parameter's value from bout.toml, --param or the tuner, or else the fallback.
    /// It panics if the value has another type.
    pub fn param<T: json::Codec>(&self, name: &str, fallback: T) -> T {
        self.params.get(name).map_or(fallback, |value| {
            json::from_str(&json::to_string(value))
                .unwrap_or_else(|error| panic!("the parameter {name}: {error}"))
        })
    }
}

json_struct! { Setup {
    "seat" => seat,
    "players" => players,
    "rules" => rules,
    "clock" => clock,
    "seed" => seed,
    "params" => params,
} }

/// A step may take `step_ms` and what is in the bank, which starts at `bank_ms` and gains
/// `increment_ms`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    pub step_ms: u64,
    pub bank_ms: u64,
    pub increment_ms: u64,
}

json_struct! { Clock {
    "stepMs" => step_ms,
    "bankMs" => bank_ms,
    "incrementMs" => increment_ms,
} }

/// The result of a match, by seat. Rank 1 is the best.
#[derive(Clone, Debug, Default)]
pub struct Standings {
    pub scores: Vec<f64>,
    pub ranks: Vec<usize>,
}

json_struct! { Standings {
    "scores" => scores,
    "ranks" => ranks,
} }

/// What comes with a view, and the means to log and to draw on the viewer's board.
#[derive(Debug)]
pub struct Turn {
    pub step: i32,
    /// Why orders in your previous action were ignored.
    pub errors: Vec<String>,
    /// The most that this step may take.
    pub time_ms: u64,
    /// The CSS colour of what is drawn from now on. The default is your seat's.
    pub color: String,
    shapes: Vec<Shape>,
    metrics: BTreeMap<String, Option<f64>>,
}

impl Turn {
    /// Adds a line to this step's log, as `println!` does.
    pub fn log(&self, line: impl Display) {
        println!("{line}");
    }

    /// Records a number for this step, which the viewer charts and stats averages.
    pub fn metric(&mut self, name: &str, value: impl Into<f64>) {
        let finite = Some(value.into()).filter(|value| value.is_finite());
        self.metrics.insert(name.to_owned(), finite);
    }

    pub fn line<N: Into<f64>>(&mut self, x: N, y: N, x2: N, y2: N) {
        self.draw(Shape {
            x2: x2.into(),
            y2: y2.into(),
            ..Shape::new("line", x, y)
        });
    }

    pub fn circle<N: Into<f64>>(&mut self, x: N, y: N, radius: impl Into<f64>) {
        self.draw(Shape {
            radius: radius.into(),
            ..Shape::new("circle", x, y)
        });
    }

    pub fn cell(&mut self, x: i32, y: i32) {
        self.draw(Shape::new("cell", x, y));
    }

    pub fn text<N: Into<f64>>(&mut self, x: N, y: N, text: impl Display) {
        self.draw(Shape {
            text: text.to_string(),
            ..Shape::new("text", x, y)
        });
    }

    fn draw(&mut self, mut shape: Shape) {
        // A NaN in a drawing must not cost the action.
        if (shape.x + shape.y + shape.x2 + shape.y2 + shape.radius).is_finite() {
            shape.color.clone_from(&self.color);
            self.shapes.push(shape);
        }
    }
}

#[derive(Debug, Default)]
struct Shape {
    kind: String,
    x: f64,
    y: f64,
    x2: f64,
    y2: f64,
    radius: f64,
    text: String,
    color: String,
}

json_struct! { Shape {
    "type" => kind,
    "x" => x,
    "y" => y,
    "x2" => x2 (omit_empty),
    "y2" => y2 (omit_empty),
    "radius" => radius (omit_empty),
    "text" => text (omit_empty),
    "color" => color (omit_empty),
} }

impl Shape {
    fn new<N: Into<f64>>(kind: &str, x: N, y: N) -> Self {
        Self {
            kind: kind.to_owned(),
            x: x.into(),
            y: y.into(),
            ..Self::default()
        }
    }
}

/// Random numbers, by SplitMix64.
#[derive(Clone, Debug, Default)]
pub struct Rng(u64);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut z = self.0;
        z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    }

    /// Returns a number in `0.0..1.0`.
    pub fn next_f64(&mut self) -> f64 {
        (self.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Returns a number in `0..n`, and panics if `n` is 0.
    pub fn below(&mut self, n: usize) -> usize {
        (self.next_u64() % n as u64) as usize
    }
}

/// Any of bout's messages. The rules of a start are left unread until its game has been checked.
#[derive(Default)]
struct Message {
    kind: String,
    game: String,
    step: i32,
    view: View,
    errors: Vec<String>,
    time_ms: u64,
    result: Standings,
}

json_struct! { Message {
    "type" => kind,
    "game" => game,
    "step" => step,
    "view" => view,
    "errors" => errors,
    "timeMs" => time_ms,
    "result" => result,
} }

#[derive(Default)]
struct Reply {
    step: i32,
    action: Option<Action>,
    draw: Vec<Shape>,
    metrics: BTreeMap<String, Option<f64>>,
}

json_struct! { Reply {
    "step" => step,
    "action" => action,
    "draw" => draw (omit_empty),
    "metrics" => metrics (omit_empty),
} }

/// Plays matches until the input ends, each with a new player.
pub fn run<P: Player>(new_player: impl FnMut(Setup) -> P) {
    if env::var_os("RUST_BACKTRACE").is_none() {
        env::set_var("RUST_BACKTRACE", "1");
    }
    if let Err(error) = serve(new_player) {
        eprintln!("{error}");
        process::exit(1);
    }
}

fn serve<P: Player>(
    mut new_player: impl FnMut(Setup) -> P,
) -> Result<(), Box<dyn std::error::Error>> {
    // Only replies go to standard output. What the bot prints goes to the log.
    let mut replies = redirect_stdout()?;
    let mut send = |reply: String| {
        io::stdout().flush()?;
        replies.write_all((reply + "\n").as_bytes())
    };
    let mut player = None;
    for line in io::stdin().lines() {
        let line = line?;
        if line.trim().is_empty() {
            continue;
        }
        let message: Message = decode(&line)?;
        match (message.kind.as_str(), &mut player) {
            ("start", _) => {
                check_game(&message.game)?;
                let mut setup: Setup = decode(&line)?;
                setup.rng = Rng::new(setup.seed);
                drop(player.take()); // Two players' memory may not fit at once.
                player = Some(new_player(setup));
                send(r#"{"ready":true,"reusable":true}"#.to_owned())?;
            }
            ("step", Some(player)) => {
                let mut turn = Turn {
                    step: message.step,
                    errors: message.errors,
                    time_ms: message.time_ms,
                    color: String::new(),
                    shapes: Vec::new(),
                    metrics: BTreeMap::new(),
                };
                let action = player.act(message.view, &mut turn);
                send(json::to_string(&Reply {
                    step: message.step,
                    action,
                    draw: turn.shapes,
                    metrics: turn.metrics,
                }))?;
            }
            ("end", Some(player)) => player.end(message.result),
            _ => {}
        }
    }
    Ok(())
}

fn decode<T: json::Codec>(line: &str) -> Result<T, String> {
    json::from_str(line).map_err(|error| {
        format!(
            "cannot read bout's message: {error}; \
             was this bot written for another version of the game?"
        )
    })
}

fn check_game(given: &str) -> Result<(), String> {
    if given == GAME_NAME {
        return Ok(());
    }
    Err(format!(
        "This bot was written for {GAME_NAME}, but was given a match of {given}. \
         Start one for {given} with: @PROGRAM@ new {given} FOLDER --lang rust"
    ))
}

/// Points standard output at standard error, and returns the original.
#[cfg(unix)]
fn redirect_stdout() -> io::Result<File> {
    use std::os::raw::c_int;
    use std::os::unix::io::AsFd;

    extern "C" {
        fn dup2(from: c_int, to: c_int) -> c_int;
    }
    let original = io::stdout().as_fd().try_clone_to_owned()?;
    // SAFETY: the call takes no pointers, and both descriptors stay open.
    if unsafe { dup2(2, 1) } < 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(original.into())
}

/// Points standard output at standard error, and returns the original.
#[cfg(windows)]
fn redirect_stdout() -> io::Result<File> {
    use std::os::windows::io::{AsHandle, AsRawHandle, RawHandle};

    const STD_OUTPUT_HANDLE: u32 = -11i32 as u32;
    #[link(name = "kernel32")]
    extern "system" {
        fn SetStdHandle(which: u32, handle: RawHandle) -> i32;
    }
    let original = io::stdout().as_handle().try_clone_to_owned()?;
    // SAFETY: standard error's handle stays open for as long as the process lives.
    if unsafe { SetStdHandle(STD_OUTPUT_HANDLE, io::stderr().as_raw_handle()) } == 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(original.into())
}
