//! Breeds when two healthy creatures meet. The others walk to the nearest plant and graze.
//! To do better: find paths round obstacles, seek out mates, or let carnivores hunt.

mod game;
mod json;
mod protocol;

use game::*;
use protocol::{Player, Turn};

const SIDES: [(i32, i32); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

/// Plays one match. Keep what you want to remember in its fields.
struct Bot {
    rules: Rules,
    breed: i32,
    waste: i32,
}

fn main() {
    protocol::run(|setup| Bot {
        // bout.toml explains these, and its values come first.
        breed: setup.param("breed", 110).max(setup.rules.health_per_breed),
        waste: setup.param("waste", 0),
        rules: setup.rules,
    });
}

impl Player for Bot {
    /// Orders run one by one, so the view is kept up to date as each is given.
    fn act(&mut self, mut view: View, turn: &mut Turn) -> Option<Action> {
        let mine: Vec<usize> = (0..view.creatures.len())
            .filter(|&i| view.creatures[i].owner == view.player_id)
            .collect();
        let mut orders = Vec::new();
        for &i in &mine {
            for &j in &mine {
                let (me, mate) = (view.creatures[i], view.creatures[j]);
                let adjacent = distance((me.x, me.y), (mate.x, mate.y)) == 1;
                if adjacent && self.fit_to_breed(&me) && self.fit_to_breed(&mate) {
                    turn.log(format!("{} breeds with {}", me.id, mate.id));
                    orders.push(Order {
                        type_: OrderType::Breed,
                        id: me.id,
                        mate: mate.id,
                        ..Order::default()
                    });
                    for parent in [i, j] {
                        let parent = &mut view.creatures[parent];
                        (parent.can_breed, parent.can_eat) = (false, false);
                        parent.movement_left = 0;
                    }
                }
            }
        }
        let is_fit = |&&i: &&usize| self.fit_to_breed(&view.creatures[i]);
        turn.metric("fit", mine.iter().filter(is_fit).count() as f64);
        for i in mine {
            self.graze(&mut view, i, turn, &mut orders);
        }
        Some(Action { orders })
    }
}

impl Bot {
    fn fit_to_breed(&self, creature: &Creature) -> bool {
        creature.can_breed && creature.current_health > self.breed
    }

    fn graze(&self, view: &mut View, creature: usize, turn: &mut Turn, orders: &mut Vec<Order>) {
        let mut me = view.creatures[creature];
        let food = view.plants.iter().enumerate().filter(|(_, p)| p.size > 0);
        let (plant, goal) = match food.min_by_key(|(_, p)| distance((me.x, me.y), (p.x, p.y))) {
            Some((i, plant)) => (i, (plant.x, plant.y)),
            None => return,
        };
        turn.line(me.x, me.y, goal.0, goal.1);
        while me.movement_left > 0 && me.current_health > self.rules.health_per_move {
            (me.x, me.y) = match step_towards(view, (me.x, me.y), goal) {
                Some(square) => square,
                None => break,
            };
            orders.push(order(OrderType::Move, me.id, (me.x, me.y)));
            me.movement_left -= 1;
            me.current_health -= self.rules.health_per_move;
            view.creatures[creature] = me;
        }
        let meal = self.rules.health_per_herbivorism * me.herbivorism;
        let hungry = me.current_health + meal <= me.max_health + self.waste;
        if hungry && me.can_eat && distance((me.x, me.y), goal) == 1 {
            orders.push(order(OrderType::Eat, me.id, goal));
            view.plants[plant].size -= 1;
        }
    }
}

fn order(type_: OrderType, id: i32, (x, y): (i32, i32)) -> Order {
    Order {
        type_,
        id,
        x,
        y,
        ..Order::default()
    }
}

fn step_towards(view: &View, from: (i32, i32), goal: (i32, i32)) -> Option<(i32, i32)> {
    SIDES
        .iter()
        .map(|(dx, dy)| (from.0 + dx, from.1 + dy))
        .find(|&next| distance(next, goal) < distance(from, goal) && is_free(view, next))
}

fn is_free(view: &View, at: (i32, i32)) -> bool {
    !view.creatures.iter().any(|c| (c.x, c.y) == at)
        && !view.plants.iter().any(|p| (p.x, p.y) == at && p.size > 0)
}

fn distance(a: (i32, i32), b: (i32, i32)) -> i32 {
    (a.0 - b.0).abs() + (a.1 - b.1).abs()
}
