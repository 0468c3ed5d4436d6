//! Buys ducham fruit, or golden corn once it is rich, grows it in the band's best row, and sells it.
//! To do better: plant more at a time, time the planting better, or harvest the other farmer's crops.

mod game;
mod json;
mod protocol;

use game::*;
use protocol::{Player, Setup, Turn};

/// Plays one match. Keep what you want to remember in its fields.
struct Bot {
    rules: Rules,
    grocer: Tile,
    corn_from: f64,
    last_rows: i32,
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
        let seeds = me.seeds.ducham_fruit + me.seeds.golden_corn;
        let golden = me.seeds.golden_corn > 0 || (seeds == 0 && me.money >= self.corn_from);
        let (crop, price) = if golden {
            (Kind::GoldenCorn, rules.crops.golden_corn.price)
        } else {
            (Kind::DuchamFruit, rules.crops.ducham_fruit.price)
        };
        let best = rules.band.iter().copied().fold(f64::MIN, f64::max);
        let best_row = view.band_row - rules.band.iter().position(|&row| row == best)? as i32;
        turn.metric("growing", mine.len() as f64);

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

        let y = best_row;
        if me.y == best_row {
            action.plant = (0..rules.width)
                .filter(|&x| can_reach(tile(x, y), me.plant_radius))
                .filter(|&x| !view.crops.iter().any(|c| (c.x, c.y) == (x, y)))
                .take(seeds as usize)
                .map(|x| Planting { crop, x, y })
                .collect();
        }

        let in_season = (rules.grass_rows..rules.height - self.last_rows).contains(&best_row);
        if in_season && seeds == 0 && distance(me, self.grocer) == 0 {
            let affordable = (me.money / price) as i32;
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
        let grocer = tile(setup.rules.width / 2, 0);
        // bout.toml explains these, and its values come first.
        let corn_from: f64 = setup.param("cornFrom", 1500.0);
        let aside = setup.param("aside", 5).min(grocer.x - 1);
        Self {
            corn_from: corn_from.max(setup.rules.crops.golden_corn.price),
            last_rows: setup.param("lastRows", 5),
            column: grocer.x + aside * (2 * setup.seat as i32 - 1),
            rules: setup.rules,
            grocer,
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
