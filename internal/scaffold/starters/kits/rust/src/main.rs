//! A bot that passes. The types of the view and the action are in game.rs.

mod game;
mod json;
mod protocol;

use game::{Action, View};
use protocol::{Player, Turn};

/// Plays one match. Keep what you want to remember in its fields.
struct Bot {}

fn main() {
    protocol::run(|_setup| Bot {});
}

impl Player for Bot {
    fn act(&mut self, _view: View, _turn: &mut Turn) -> Option<Action> {
        None
    }
}
