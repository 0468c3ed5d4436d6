// The real engine, for trying moves. You should not need to change this file.

namespace Bout;

// Inside the namespace, these come before any of the game's types that have the same names.
using System.Diagnostics;
using System.IO;
using System.Text;
using System.Text.Json;

/// <summary>A match of your own, under the rules of the real one. It lasts until a later match makes one.</summary>
public sealed class Sim
{
    /// <summary>The match after a step. The lists but ToAct are by seat, and Result is null until it is over.</summary>
    public sealed record Answer(List<int> ToAct, List<View> Views, List<List<string>> Errors, List<double> Scores, Result? Result);

    /// <summary>Where one playout ended. First is its candidate's place in the list, or 0. Errors says by seat why orders of it were ignored, if any were.</summary>
    public sealed record Playout(List<double> Scores, List<int> Ranks, int Steps, bool Over, int First, List<List<string>>? Errors);

    private static readonly string[] AnswerKeys = ["toAct", "views", "errors", "scores", "result"];
    private static readonly List<Sim> Running = [];

    private readonly Setup setup;
    private readonly Process process;

    public Sim(Setup setup)
    {
        this.setup = setup;
        process = Process.Start(new ProcessStartInfo(Environment.GetEnvironmentVariable("BOUT") ?? "@PROGRAM@", "sim -")
        {
            RedirectStandardInput = true,
            RedirectStandardOutput = true,
            StandardInputEncoding = new UTF8Encoding(false),
            StandardOutputEncoding = Encoding.UTF8,
        })!;
        Send(new { game = Game.Name, setup.Rules, players = setup.Players.Count, setup.Seed, want = Array.Empty<string>() });
        lock (Running)
        {
            for (; Running.Count > 0 && !ReferenceEquals(Running[0].setup, setup); Running.RemoveAt(0))
            {
                Running[0].process.StandardInput.Close();
                Running[0].process.StandardOutput.Close();
                Running[0].process.Dispose();
            }
            Running.Add(this);
        }
    }

    /// <summary>Starts a new match. Bots, if there are any, are by seat: one such as "house:greedy", or null for you.</summary>
    public void Reset(long seed, params string?[] bots) =>
        Ask<JsonElement>(new { reset = new { seed, bots = bots.Length > 0 ? bots : null } });

    /// <summary>Goes to the position that a view shows.</summary>
    public void SetView(View view) => Ask<JsonElement>(new { view });

    /// <summary>Goes to a position, in the form that the rulebook gives.</summary>
    public void SetState(object state) => Ask<JsonElement>(new { state });

    public void Save(int slot) => Ask<JsonElement>(new { save = slot });

    public void Load(int slot) => Ask<JsonElement>(new { load = slot });

    /// <summary>Plays an action for each seat. Null passes.</summary>
    public Answer Step(params Action?[] actions) => Ask<Answer>(new { actions, want = AnswerKeys });

    /// <summary>
    /// Has house bots play on, count times for each candidate in first, and changes nothing. The default bot is
    /// house:random. A candidate has an action for each seat, or null to leave it to the bot.
    /// </summary>
    public List<Playout> Playouts(int count, int steps, string?[]? bots = null, long seed = 0, Action?[][]? first = null) =>
        Ask<Dictionary<string, List<Playout>>>(new { playouts = new { count, steps, bots, seed, first } })["playouts"];

    /// <summary>Sends any line that `@PROGRAM@ sim` takes, and returns what its "want" names.</summary>
    public T Ask<T>(object line)
    {
        Send(line);
        var answer = process.StandardOutput.ReadLine() ?? throw new IOException("the simulator has stopped; the log above says why");
        return JsonSerializer.Deserialize<T>(answer, Protocol.JsonOptions)!;
    }

    private void Send(object line) => process.StandardInput.WriteLine(JsonSerializer.Serialize(line, Protocol.JsonOptions));
}
