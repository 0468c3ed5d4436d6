//! Each ship chases the nearest vinyl, or uranium if it is low on fuel, and brings its cargo home.
//! To do better: give each ship its own target, fill the hold before going home, or use the laser.

mod game;
mod json;
mod protocol;

use std::f64::consts::TAU;

use game::*;
use protocol::{Player, Turn};

const WORLD_SIZE: f64 = 1024.0;
const SPEED_TOLERANCE: f64 = 0.1; // as a share of the speed limit

/// Plays one match. Keep what you want to remember in its fields.
struct Bot {
    rules: Rules,
    hold: f64,
    refuel: f64,
    aim: f64,
}

fn main() {
    protocol::run(|setup| Bot {
        // bout.toml explains these, and its values come first.
        hold: setup.param("hold", 0.67),
        refuel: setup.param("refuel", 0.25),
        aim: setup.param("aim", 0.2),
        rules: setup.rules,
    });
}

impl Player for Bot {
    fn act(&mut self, view: View, turn: &mut Turn) -> Option<Action> {
        let mut action = Action::default();
        let ships = &view.teams[view.seat as usize].ships;
        if view.phase == Phase::Setup {
            let hold = self.rules.ship_capacity * self.hold;
            turn.log(format!("each hold takes {hold} tons"));
            let setup = ShipSetup {
                cargo_capacity: Some(hold),
                ..ShipSetup::default()
            };
            action.ships = vec![setup; ships.len()];
            return Some(action);
        }
        // Ships that launch together collide.
        for ship in ships.iter().filter(|ship| view.turn >= 3 * ship.number) {
            let (x, y) = self.goal(&view, ship);
            turn.circle(x, y, self.rules.ship_radius);
            action.orders.push(self.steer(ship, x, y));
        }
        Some(action)
    }
}

impl Bot {
    fn goal(&self, view: &View, ship: &Ship) -> (f64, f64) {
        let material = if ship.fuel < ship.fuel_capacity * self.refuel {
            Material::Uranium
        } else {
            Material::Vinyl
        };
        let nearest = view
            .asteroids
            .iter()
            .filter(|asteroid| asteroid.material == material)
            .min_by(|a, b| distance(ship, a.x, a.y).total_cmp(&distance(ship, b.x, b.y)));
        match nearest {
            Some(target) if ship.cargo <= 0.0 => {
                let time = distance(ship, target.x, target.y) / self.rules.max_speed;
                (target.x + target.vx * time, target.y + target.vy * time)
            }
            _ => {
                let station = &view.teams[view.seat as usize].station;
                (station.x, station.y)
            }
        }
    }

    /// A ship cannot turn and thrust in one step, so it first points along the change it needs.
    fn steer(&self, ship: &Ship, x: f64, y: f64) -> Order {
        let mut order = Order {
            ship: ship.number,
            ..Order::default()
        };
        let (gap, speed) = (distance(ship, x, y), self.rules.max_speed);
        if gap == 0.0 {
            return order;
        }
        let dvx = wrap(x - ship.x, WORLD_SIZE) / gap * speed - ship.vx;
        let dvy = wrap(y - ship.y, WORLD_SIZE) / gap * speed - ship.vy;
        let (change, angle) = (dvx.hypot(dvy), wrap(dvy.atan2(dvx) - ship.heading, TAU));
        if change < speed * SPEED_TOLERANCE {
            return order;
        }
        if angle.abs() > self.aim {
            order.turn = angle;
        } else {
            order.thrust = change;
        }
        order
    }
}

/// Gives the shorter way round.
fn wrap(difference: f64, period: f64) -> f64 {
    difference - period * (difference / period + 0.5).floor()
}

fn distance(ship: &Ship, x: f64, y: f64) -> f64 {
    wrap(x - ship.x, WORLD_SIZE).hypot(wrap(y - ship.y, WORLD_SIZE))
}
