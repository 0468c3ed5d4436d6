// The real engine, for trying moves. You should not need to change this file.
#pragma once

#include <fcntl.h>

#ifdef _WIN32
#include <process.h>
#else
#include <spawn.h>
#include <sys/wait.h>
extern char** environ;
#endif

#include "protocol.hpp"

/// A match of your own, under the rules of the real one. If it refuses a request, the log says why and it throws.
class Sim {
public:
    /// By seat. std::nullopt passes, or in a playout leaves it to the bot.
    using Actions = std::vector<std::optional<Action>>;
    /// By seat: a bot such as "house:greedy", or std::nullopt for none.
    using Bots = std::vector<std::optional<std::string>>;

    /// The match after a step. The lists but toAct are by seat, and result is empty until it is over.
    struct Answer {
        std::vector<int> toAct{};
        std::vector<View> views{};
        std::vector<std::vector<std::string>> errors{};
        std::vector<double> scores{};
        std::optional<Result> result{};

        template <class Self, class Visit> static bool eachField(Self& self, Visit& visit) {
            return visit("toAct", self.toAct, false) || visit("views", self.views, false) || visit("errors", self.errors, false) ||
                   visit("scores", self.scores, false) || visit("result", self.result, false);
        }
    };

    /// Where one playout ended. first is its candidate's place in the list, or 0.
    struct Playout {
        std::vector<double> scores{};
        std::vector<int> ranks{};
        int steps{};
        bool over{};
        int first{};
        /// By seat, why orders of the candidate were ignored, if any were.
        std::vector<std::vector<std::string>> errors{};

        template <class Self, class Visit> static bool eachField(Self& self, Visit& visit) {
            return visit("scores", self.scores, false) || visit("ranks", self.ranks, false) || visit("steps", self.steps, false) ||
                   visit("over", self.over, false) || visit("first", self.first, false) || visit("errors", self.errors, false);
        }
    };

    explicit Sim(const Setup& setup) {
        start();
        send(toJson(Line{{"game", toJson(std::string(bout::gameName))}, {"rules", toJson(setup.rules)},
                         {"players", toJson(setup.players.size())}, {"seed", toJson(setup.seed)}, {"want", {"[]"}}}));
    }

    Sim(const Sim&) = delete;
    Sim& operator=(const Sim&) = delete;

    ~Sim() {
        std::fclose(input);
        std::fclose(output);
#ifdef _WIN32
        _cwait(nullptr, process, 0);
#else
        waitpid(process, nullptr, 0);
#endif
    }

    /// Starts a new match, in which bots may have some seats.
    void reset(std::int64_t seed, const Bots& bots = {}) { tell("reset", Line{{"seed", toJson(seed)}, {"bots", orNull(bots)}}); }

    /// Goes to the position that a view shows.
    void setView(const View& view) { tell("view", view); }

    /// Goes to a position, in the form that the rulebook gives.
    void setState(const Json& state) { tell("state", state); }

    void save(int slot) { tell("save", slot); }
    void load(int slot) { tell("load", slot); }

    Answer step(const Actions& actions) {
        const Json want{R"(["toAct","views","errors","scores","result"])"};
        return fromJson<Answer>(ask(toJson(Line{{"actions", toJson(actions)}, {"want", want}})));
    }

    /// Has house bots play on, count times for each candidate in first, and changes nothing. The default bot is house:random.
    std::vector<Playout> playouts(int count, int steps, const Bots& bots = {}, std::int64_t seed = 0, const std::vector<Actions>& first = {}) {
        const Line asked{{"count", toJson(count)}, {"steps", toJson(steps)}, {"bots", orNull(bots)}, {"seed", toJson(seed)}, {"first", toJson(first)}};
        return std::move(fromJson<std::map<std::string, std::vector<Playout>>>(tell("playouts", asked))["playouts"]);
    }

    /// Sends any line that `@PROGRAM@ sim` takes, and returns what its "want" names.
    Json ask(const Json& line) {
        send(toJson(line));
        Json answer;
        if (!bout::readLine(answer.text, output)) throw std::runtime_error("the simulator has stopped; the log above says why");
        return answer;
    }

private:
    using Line = std::map<std::string, Json>;

    std::FILE *input{}, *output{};

    static Json orNull(const Bots& bots) { return bots.empty() ? Json{} : toJson(bots); }

    template <class T> Json tell(const char* key, const T& value) { return ask(toJson(Line{{key, toJson(value)}})); }

    void send(const Json& line) {
        std::fwrite(line.text.data(), 1, line.text.size(), input);
        std::fputc('\n', input);
        std::fflush(input);
    }

    void start() {
        const char* program = std::getenv("BOUT");
        int to[2], from[2];
        if (!openPipe(to) || !openPipe(from) || !spawn(program ? program : "@PROGRAM@", to[0], from[1])) {
            throw std::runtime_error("cannot start the simulator; set BOUT to the path of @PROGRAM@");
        }
        close(to[0]);
        close(from[1]);
        input = fdopen(to[1], "wb");
        output = fdopen(from[0], "rb");
    }

#ifdef _WIN32
    std::intptr_t process{};

    static bool openPipe(int ends[2]) { return _pipe(ends, 1 << 16, _O_BINARY | _O_NOINHERIT) == 0; }

    // A child takes its parent's standard descriptors, so they are swapped for a moment.
    bool spawn(const char* program, int in, int out) {
        const int ownIn = dup(0), ownOut = dup(1);
        dup2(in, 0), dup2(out, 1);
        process = _spawnlp(_P_NOWAIT, program, "@PROGRAM@", "sim", "-", nullptr);
        dup2(ownIn, 0), dup2(ownOut, 1);
        close(ownIn), close(ownOut);
        return process != -1;
    }
#else
    pid_t process{};

    // Another simulator must not inherit these, or this one would never see its input end.
    static bool openPipe(int ends[2]) {
        return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 && fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
    }

    bool spawn(const char* program, int in, int out) {
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, in, 0);
        posix_spawn_file_actions_adddup2(&actions, out, 1);
        const char* const argv[] = {program, "sim", "-", nullptr};
        const int error = posix_spawnp(&process, program, &actions, nullptr, const_cast<char* const*>(argv), environ);
        posix_spawn_file_actions_destroy(&actions);
        return error == 0;
    }
#endif
};
