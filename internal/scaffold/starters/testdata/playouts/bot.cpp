// Measures its playouts' steps for each second of CPU time, its simulator's included.
#include <sys/resource.h>

#include "sim.hpp"

double cpuSeconds() {
    double seconds = 0;
    for (const auto who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
        rusage usage{};
        getrusage(who, &usage);
        for (const timeval& time : {usage.ru_utime, usage.ru_stime}) seconds += time.tv_sec + time.tv_usec / 1e6;
    }
    return seconds;
}

class Bot : public Player {
public:
    explicit Bot(const Setup& given) : setup(given) {}

    Action act(View&, Turn& turn) override {
        if (turn.step > 0) return {};
        // A child's time is counted once it has ended.
        const double began = cpuSeconds(), steps = search();
        turn.metric("rate", steps / (cpuSeconds() - began));
        return {};
    }

private:
    const Setup& setup;

    double search() const {
        Sim sim(setup);
        sim.reset(1, {"house:greedy", "house:greedy"});
        for (int i = 0; i < 40; i++) sim.step(Sim::Actions(2));
        double steps = 0;
        for (int seed = 0; seed < setup.param("requests", 1); seed++) {
            for (const Sim::Playout& playout : sim.playouts(200, 20, {}, seed)) steps += playout.steps;
        }
        return steps;
    }
};

int main() { return run<Bot>(); }
