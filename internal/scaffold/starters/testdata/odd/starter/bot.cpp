// Sends each parcel back, and uses every helper on the way.
#include "protocol.hpp"
#include "sim.hpp"

constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();
int matches = 0;

class Bot : public Player {
public:
    explicit Bot(const Setup& given) : setup(given) { matches++; }

    Action act(View& view, Turn& turn) override {
        std::printf("{\"step\":%d,\"action\":null}\n", turn.step);
        turn.log("match", matches, "as", setup.players[setup.seat], "with", setup.clock.stepMs, "ms é", turn.errors);
        turn.line(1, 2, 3, 4);
        turn.circle(notANumber, 0, 1);
        turn.circle(1.5, 2, 3);
        turn.cell(1, 2);
        turn.color = "red";
        turn.text(1, 2, "hi");
        const int word = setup.param("word", "") == "a b" ? 10 : 0;
        turn.metric("params", setup.param("count", 0) + setup.param("share", 0.0) + word + setup.param("missing", 100));
        turn.metric("dropped", notANumber);
        if (setup.param("search", false) && turn.step == 2) search(view, turn);
        if (turn.step == setup.rules.crashAt) throw std::runtime_error("broken on purpose");
        return {fromJson<Parcel>(toJson(view.parcel)), turn.step == setup.rules.nanAt ? notANumber : std::rand()};
    }

    void end(const Result& result) override { std::printf("ranked %d\n", result.ranks[0]); }

private:
    const Setup& setup;

    void search(const View& view, Turn& turn) const {
        const auto luck = [](double value) { return Sim::Actions{Action{{}, value}, std::nullopt}; };
        Sim sim(setup);
        sim.reset(3, {std::nullopt, "house:idle"});
        sim.setState(toJson(1));
        sim.setView(view);
        sim.save(7);
        sim.step(luck(5));
        sim.load(7);
        const Sim::Answer answer = sim.step(luck(1));
        const Sim::Playout last = sim.playouts(2, 9, {"house:idle", "house:idle"}, 5, {Sim::Actions(2), luck(3)}).at(3);
        turn.metric("luck", answer.scores[0]);
        turn.metric("step", answer.scores[1]);
        turn.metric("views", static_cast<double>(answer.views.size()));
        turn.metric("playedOut", last.scores[0]);
        turn.metric("first", last.first);
        turn.metric("ignored", static_cast<double>(last.errors[0].size()));
        turn.metric("steps", last.steps);
        turn.metric("rank", sim.step(Sim::Actions(2)).result->ranks[0]);
    }
};

int main() { return run<Bot>(); }
