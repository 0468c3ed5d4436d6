// Sends each parcel back, and uses every helper on the way.

using Bout;

internal sealed class Bot(Setup setup, int number) : IPlayer
{
    private static void Main()
    {
        var matches = 0;
        Protocol.Run(setup => new Bot(setup, ++matches));
    }

    public Action? Act(View view, Turn turn)
    {
        Console.WriteLine($"{{\"step\":{turn.Step},\"action\":null}}");
        turn.Log("match", number, "as", setup.Players[setup.Seat], "with", setup.Clock.StepMs, "ms é", string.Join(' ', turn.Errors));
        turn.Line(1, 2, 3, 4);
        turn.Circle(double.NaN, 0, 1);
        turn.Circle(1.5, 2, 3);
        turn.Cell(1, 2);
        turn.Text(1, 2, "hi", "red");
        var word = setup.Param("word", "") == "a b" ? 10 : 0;
        turn.Metric("params", setup.Param("count", 0) + setup.Param("share", 0.0) + word + setup.Param("missing", 100));
        turn.Metric("dropped", double.NaN);
        if (setup.Param("search", false) && turn.Step == 2) Search(view, turn);
        if (turn.Step == setup.Rules.CrashAt) throw new InvalidOperationException("broken on purpose");
        return new() { Parcel = view.Parcel, Luck = turn.Step == setup.Rules.NanAt ? double.NaN : setup.Random.NextDouble() };
    }

    private void Search(View view, Turn turn)
    {
        var sim = new Sim(setup);
        sim.Reset(3, null, "house:idle");
        sim.SetState(1);
        sim.SetView(view);
        sim.Save(7);
        sim.Step(new() { Parcel = view.Parcel, Luck = 5 }, null);
        sim.Load(7);
        var answer = sim.Step(new() { Parcel = view.Parcel, Luck = 1 }, null);
        var last = sim.Playouts(2, 9, ["house:idle", "house:idle"], 5, [[null, null], [new() { Parcel = view.Parcel, Luck = 3 }, null]])[3];
        turn.Metric("luck", answer.Scores[0]);
        turn.Metric("step", answer.Scores[1]);
        turn.Metric("views", answer.Views.Count);
        turn.Metric("playedOut", last.Scores[0]);
        turn.Metric("first", last.First);
        turn.Metric("ignored", last.Errors![0].Count);
        turn.Metric("steps", last.Steps);
        turn.Metric("rank", sim.Step(null, null).Result!.Ranks[0]);
    }

    public void End(Result result) => Console.WriteLine($"ranked {result.Ranks[0]}");
}
