//! Buys ducham fruit, grows it in the best row of the band, and carries it back to sell.
//! To do better: plant more at a time, move on to golden corn, or harvest the other farmer's crops.

mod game;
mod json;
mod protocol;

use game::*;
use protocol::{Player, Setup, Turn};

/// A batch bought when the best row is this near the bottom would wither or come home too late.
const LAST_ROWS: i32 = 5;

/// Plays one match. Keep what you want to remember in its fields.
struct Bot {
    rules: Rules,
    grocer: Tile,
    column: i32,
}

fn main() {
    protocol::run(Bot::new);
}

impl Player for Bot {
    fn act(&mut self, view: View, turn: &mut Turn) -> Option<Action> {
        let mut action = Action::default();
        if view.phase == Phase::Loadout {
            action.upgrade = Some(Upgrade::LongerLegs);
            return Some(action);
        }
        let rules = &self.rules;
        let me = &view.farmers[view.seat as usize];
        let other = &view.farmers[1 - view.seat as usize];
        let mine: Vec<&Crop> = view.crops.iter().filter(|c| c.owner == view.seat).collect();
        let seeds = me.seeds.ducham_fruit;
        let best = rules.band.iter().copied().fold(f64::MIN, f64::max);
        let best_row = view.band_row - rules.band.iter().position(|&row| row == best)? as i32;

        if view.phase == Phase::Move {
            let goal = match mine.get(mine.len() / 2) {
                Some(crop) => tile(crop.x, crop.y),
                None if seeds > 0 => tile(self.column, best_row.min(rules.height - 1)),
                None => self.grocer, // A move that ends there sells the harvest.
            };
            turn.line(me.x, me.y, goal.x, goal.y);
            action.move_ = Some(step_towards(me, goal));
            return Some(action);
        }

        let can_reach = |at: Tile, radius: i32| {
            distance(me, at) <= radius && distance(other, at) > other.protection_radius
        };
        action.harvest = mine
            .iter()
            .filter(|crop| crop.turns_left == 0)
            .map(|crop| tile(crop.x, crop.y))
            .filter(|&at| can_reach(at, me.harvest_radius))
            .collect();
        if !action.harvest.is_empty() {
            return Some(action);
        }

        let (crop, y) = (Kind::DuchamFruit, best_row);
        if me.y == best_row {
            action.plant = (0..rules.width)
                .filter(|&x| can_reach(tile(x, y), me.plant_radius))
                .filter(|&x| !view.crops.iter().any(|c| (c.x, c.y) == (x, y)))
                .take(seeds as usize)
                .map(|x| Planting { crop, x, y })
                .collect();
        }

        let in_season = (rules.grass_rows..rules.height - LAST_ROWS).contains(&best_row);
        if in_season && seeds == 0 && distance(me, self.grocer) == 0 {
            let affordable = (me.money / rules.crops.ducham_fruit.price) as i32;
            let count = affordable.min(2 * me.plant_radius + 1).min(me.capacity);
            if count > 0 {
                turn.log(format!("buying {count} seeds"));
                action.buy.push(Purchase { crop, count });
            }
        }
        Some(action)
    }
}

impl Bot {
    fn new(setup: Setup) -> Self {
        let width = setup.rules.width;
        Self {
            rules: setup.rules,
            grocer: tile(width / 2, 0),
            column: width * (1 + setup.seat as i32) / 3,
        }
    }
}

fn step_towards(me: &FarmerView, goal: Tile) -> Tile {
    let dy = (goal.y - me.y).clamp(-me.speed, me.speed);
    let left = me.speed - dy.abs();
    tile(me.x + (goal.x - me.x).clamp(-left, left), me.y + dy)
}

fn distance(farmer: &FarmerView, to: Tile) -> i32 {
    (farmer.x - to.x).abs() + (farmer.y - to.y).abs()
}

fn tile(x: i32, y: i32) -> Tile {
    Tile { x, y }
}
