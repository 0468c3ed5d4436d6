// Breeds when two healthy creatures meet. The others walk to the nearest plant and graze.
// To do better: find paths round obstacles, seek out mates, or let carnivores hunt.
#include <algorithm>

#include "protocol.hpp"

constexpr int sides[][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};

template <class A, class B> int gap(const A& a, const B& b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); }

bool isFree(const View& view, int x, int y) {
    for (const Creature& creature : view.creatures) {
        if (creature.x == x && creature.y == y) return false;
    }
    for (const Plant& plant : view.plants) {
        if (plant.x == x && plant.y == y && plant.size > 0) return false;
    }
    return true;
}

bool stepTowards(const View& view, Creature& me, const Plant& plant) {
    for (const auto& [dx, dy] : sides) {
        const int x = me.x + dx, y = me.y + dy;
        if (std::abs(plant.x - x) + std::abs(plant.y - y) < gap(me, plant) && isFree(view, x, y)) {
            me.x = x;
            me.y = y;
            return true;
        }
    }
    return false;
}

Plant* nearestFood(View& view, const Creature& me) {
    Plant* best = nullptr;
    for (Plant& plant : view.plants) {
        if (plant.size > 0 && (!best || gap(me, plant) < gap(me, *best))) best = &plant;
    }
    return best;
}

/// Plays one match. Keep what you want to remember in its members.
class Bot : public Player {
public:
    explicit Bot(const Setup& setup) : rules(setup.rules) {
        // bout.toml explains these, and its values come first.
        breed = std::max(setup.param("breed", 110), rules.healthPerBreed);
        waste = setup.param("waste", 0);
    }

    Action act(View& view, Turn& turn) override {
        // Orders run one by one, so the view is kept up to date as each is given.
        std::vector<Creature*> mine;
        for (Creature& creature : view.creatures) {
            if (creature.owner == view.playerID) mine.push_back(&creature);
        }
        Action action;
        for (Creature* me : mine) {
            for (Creature* mate : mine) {
                if (gap(*me, *mate) == 1 && fitToBreed(*me) && fitToBreed(*mate)) {
                    turn.log(me->id, "breeds with", mate->id);
                    action.orders.push_back({OrderType::Breed, me->id});
                    action.orders.back().mate = mate->id;
                    me->canBreed = me->canEat = mate->canBreed = mate->canEat = false;
                    me->movementLeft = mate->movementLeft = 0;
                }
            }
        }
        int fit = 0;
        for (const Creature* me : mine) fit += fitToBreed(*me);
        turn.metric("fit", fit);
        for (Creature* me : mine) {
            if (Plant* plant = nearestFood(view, *me)) {
                turn.line(me->x, me->y, plant->x, plant->y);
                graze(view, *me, *plant, action.orders);
            }
        }
        return action;
    }

private:
    Rules rules;
    int breed, waste;

    bool fitToBreed(const Creature& creature) const {
        return creature.canBreed && creature.currentHealth > breed;
    }

    void graze(const View& view, Creature& me, Plant& plant, std::vector<Order>& orders) const {
        while (me.movementLeft > 0 && me.currentHealth > rules.healthPerMove && stepTowards(view, me, plant)) {
            orders.push_back({OrderType::Move, me.id, me.x, me.y});
            me.movementLeft--;
            me.currentHealth -= rules.healthPerMove;
        }
        const bool hungry = me.currentHealth + rules.healthPerHerbivorism * me.herbivorism <= me.maxHealth + waste;
        if (hungry && me.canEat && gap(me, plant) == 1) {
            orders.push_back({OrderType::Eat, me.id, plant.x, plant.y});
            plant.size--;
        }
    }
};

int main() { return run<Bot>(); }
