// Breeds when two healthy creatures meet. The others walk to the nearest plant and graze.
// To do better: find paths round obstacles, seek out mates, or let carnivores hunt.

using Bout;

/// <summary>Plays one match. Keep what you want to remember in its fields.</summary>
internal sealed class Bot(Setup setup) : IPlayer
{
    private static readonly (int X, int Y)[] Sides = [(1, 0), (-1, 0), (0, 1), (0, -1)];

    private readonly Rules rules = setup.Rules;
    // bout.toml explains these, and its values come first.
    private readonly int breed = Math.Max(setup.Param("breed", 110), setup.Rules.HealthPerBreed);
    private readonly int waste = setup.Param("waste", 0);

    private static void Main() => Protocol.Run(setup => new Bot(setup));

    public Action? Act(View view, Turn turn)
    {
        // Orders run one by one, so the view is kept up to date as each is given.
        var mine = view.Creatures.FindAll(creature => creature.Owner == view.PlayerId);
        List<Order> orders = [];
        foreach (var me in mine)
        {
            foreach (var mate in mine)
            {
                if (Distance(me, mate.X, mate.Y) != 1 || !FitToBreed(me) || !FitToBreed(mate)) continue;
                turn.Log(me.Id, "breeds with", mate.Id);
                orders.Add(new() { Type = OrderType.Breed, Id = me.Id, Mate = mate.Id });
                me.CanBreed = mate.CanBreed = me.CanEat = mate.CanEat = false;
                me.MovementLeft = mate.MovementLeft = 0;
            }
        }
        turn.Metric("fit", mine.Count(FitToBreed));
        foreach (var me in mine)
        {
            var plant = view.Plants.Where(plant => plant.Size > 0).MinBy(plant => Distance(me, plant.X, plant.Y));
            if (plant is null) break;
            turn.Line(me.X, me.Y, plant.X, plant.Y);
            Graze(view, me, plant, orders);
        }
        return new() { Orders = orders };
    }

    private bool FitToBreed(Creature creature) => creature.CanBreed && creature.CurrentHealth > breed;

    private void Graze(View view, Creature me, Plant plant, List<Order> orders)
    {
        while (me.MovementLeft > 0 && me.CurrentHealth > rules.HealthPerMove && StepTowards(view, me, plant))
        {
            orders.Add(new() { Type = OrderType.Move, Id = me.Id, X = me.X, Y = me.Y });
            me.MovementLeft--;
            me.CurrentHealth -= rules.HealthPerMove;
        }
        var hungry = me.CurrentHealth + rules.HealthPerHerbivorism * me.Herbivorism <= me.MaxHealth + waste;
        if (hungry && me.CanEat && Distance(me, plant.X, plant.Y) == 1)
        {
            orders.Add(new() { Type = OrderType.Eat, Id = me.Id, X = plant.X, Y = plant.Y });
            plant.Size--;
        }
    }

    private static bool StepTowards(View view, Creature me, Plant plant)
    {
        foreach (var side in Sides)
        {
            var (x, y) = (me.X + side.X, me.Y + side.Y);
            if (Math.Abs(plant.X - x) + Math.Abs(plant.Y - y) < Distance(me, plant.X, plant.Y) && IsFree(view, x, y))
            {
                (me.X, me.Y) = (x, y);
                return true;
            }
        }
        return false;
    }

    private static bool IsFree(View view, int x, int y) =>
        !view.Creatures.Exists(creature => creature.X == x && creature.Y == y)
        && !view.Plants.Exists(plant => plant.X == x && plant.Y == y && plant.Size > 0);

    private static int Distance(Creature creature, int x, int y) => Math.Abs(creature.X - x) + Math.Abs(creature.Y - y);
}
