//! Walks to the nearest tile that is not its own, and drops each balloon at once.
//! To do better: fetch crates, prefer your rivals' tiles, or save a balloon for an ambush.

mod game;
mod json;
mod protocol;

use game::*;
use protocol::{Player, Turn};

/// Plays one match. Keep what you want to remember in its fields.
struct Bot {
    detour: i32,
    drop_from: i32,
}

fn main() {
    protocol::run(|setup| Bot {
        // bout.toml explains these, and its values come first.
        detour: setup.param("detour", 0),
        drop_from: setup.param("dropFrom", 0),
    });
}

impl Player for Bot {
    fn act(&mut self, view: View, turn: &mut Turn) -> Option<Action> {
        let me = &view.painters[view.seat as usize];
        if me.soaked > 0 {
            return None;
        }
        let mut goals = Vec::new();
        for (y, row) in (0..).zip(&view.floor) {
            for (x, &paint) in (0..).zip(row) {
                if paint != view.seat && (x, y) != (me.x, me.y) {
                    let gap = i32::abs(x - me.x) + i32::abs(y - me.y);
                    let cost = gap + if paint < 0 { self.detour } else { 0 };
                    goals.push((cost, Tile { x, y }));
                }
            }
        }
        let (_, goal) = goals.into_iter().min_by_key(|goal| goal.0)?;
        turn.cell(goal.x, goal.y);
        let move_ = match (goal.x - me.x, goal.y - me.y) {
            (1.., _) => Direction::East,
            (0, 1..) => Direction::South,
            (0, _) => Direction::North,
            _ => Direction::West,
        };
        let drop = view.carrying > 0 && view.turn >= self.drop_from;
        Some(Action { move_, drop })
    }
}
