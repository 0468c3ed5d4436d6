// A bot that passes. The types of the view and the action are in Game.cs.

using Bout;

/// <summary>Plays one match. Keep what you want to remember in its fields.</summary>
internal sealed class Bot(Setup setup) : IPlayer
{
    private readonly Rules rules = setup.Rules;

    private static void Main() => Protocol.Run(setup => new Bot(setup));

    public Action? Act(View view, Turn turn)
    {
        return null;
    }
}
