//! Finds some gold and a portal, loots what else it sees, and leaves when the fire starts.
//! To do better: buy more adventurers, stay for as long as the fire allows, or rob the other teams.

mod game;
mod json;
mod protocol;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use game::EntityType::{Chest, Gold, Heal, Portal, Spawner, Spikes, Vase, Wall};
use game::*;
use protocol::{Player, Turn};

type Tile = (i32, i32);

const LARGEST_MAP: i32 = 64;
const SIDES: [(Direction, i32, i32); 4] = [
    (Direction::Up, 0, -1),
    (Direction::Down, 0, 1),
    (Direction::Left, -1, 0),
    (Direction::Right, 1, 0),
];
const LOOT: &[EntityType] = &[Gold, Chest, Vase];
/// Chests, vases and doors are no obstacles: walking into one breaks it.
const OBSTACLES: &[EntityType] = &[Wall, Spawner, Heal, Portal, Spikes];

/// Plays one match. Keep what you want to remember in its fields.
#[derive(Default)]
struct Bot {
    rules: Rules,
    leave_at: i32,
    scout: bool,
    // Every round has the same map, so these last for the match.
    things: BTreeMap<Tile, EntityType>,
    explored: BTreeSet<Tile>,
}

fn main() {
    protocol::run(|setup| Bot {
        // bout.toml explains these, and its values come first.
        leave_at: setup.rules.corruption_start_at + setup.param("linger", 0),
        scout: setup.param("scout", true),
        rules: setup.rules,
        ..Bot::default()
    });
}

impl Player for Bot {
    fn act(&mut self, view: View, turn: &mut Turn) -> Option<Action> {
        let state = &view.game_state;
        let is_mine = |e: &&Entity| e.type_ == EntityType::Adventurer && e.team == Some(view.you);
        let me = state.entities.iter().find(is_mine)?;
        let here = (me.x, me.y);
        self.remember(here, &state.entities);

        if state.turn == self.rules.corruption_start_at {
            turn.log(format!("the fire starts, and I carry {}", me.gold));
        }
        turn.metric("carrying", me.gold);
        let needs_portal = state.turn >= self.leave_at || (self.scout && !self.knows(&[Portal]));
        let leaving = needs_portal && me.gold > 0;
        let wanted = if leaving { &[Portal] } else { LOOT };
        let is_new = |tile| !self.explored.contains(&tile) && !self.things.contains_key(&tile);
        let (direction, (x, y)) = self
            .knows(wanted)
            .then(|| self.search(here, |tile| self.holds(tile, wanted)))
            .flatten()
            .or_else(|| self.search(here, is_new))?;
        turn.cell(x, y);
        Some(Action {
            moves: vec![Move {
                adventurer_id: me.id,
                direction,
                ..Move::default()
            }],
            ..Action::default()
        })
    }
}

impl Bot {
    fn remember(&mut self, (x, y): Tile, entities: &[Entity]) {
        // What is next to us is surely in sight, so if it is not listed any more it has gone.
        for near in [(x, y), (x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)] {
            self.things.remove(&near);
            self.explored.insert(near);
        }
        for e in entities {
            if !matches!(e.type_, EntityType::Adventurer | EntityType::Corruption) {
                self.things.insert((e.x, e.y), e.type_);
            }
        }
    }

    fn knows(&self, types: &[EntityType]) -> bool {
        self.things.values().any(|thing| types.contains(thing))
    }

    fn holds(&self, tile: Tile, types: &[EntityType]) -> bool {
        matches!(self.things.get(&tile), Some(thing) if types.contains(thing))
    }

    /// Searches breadth first, taking unseen tiles for floor. Returns the first step towards the
    /// nearest goal, and that goal.
    fn search(&self, start: Tile, is_goal: impl Fn(Tile) -> bool) -> Option<(Direction, Tile)> {
        let mut reached = BTreeSet::from([start]);
        let mut queue = VecDeque::from([(start, None)]);
        while let Some((from, first_step)) = queue.pop_front() {
            for (direction, dx, dy) in SIDES {
                let tile @ (x, y) = (from.0 + dx, from.1 + dy);
                if x.min(y) < 0 || x.max(y) >= LARGEST_MAP || !reached.insert(tile) {
                    continue;
                }
                let first_step = first_step.unwrap_or(direction);
                if is_goal(tile) {
                    return Some((first_step, tile));
                }
                if !self.holds(tile, OBSTACLES) {
                    queue.push_back((tile, Some(first_step)));
                }
            }
        }
        None
    }
}
