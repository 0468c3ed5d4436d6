// Buys ducham fruit, or golden corn once it is rich, grows it in the band's best row, and sells it.
// To do better: plant more at a time, time the planting better, or harvest the other farmer's crops.

using Bout;

/// <summary>Plays one match. Keep what you want to remember in its fields.</summary>
internal sealed class Bot(Setup setup) : IPlayer
{
    private readonly Rules rules = setup.Rules;
    private readonly Tile grocer = new() { X = setup.Rules.Width / 2, Y = 0 };
    // bout.toml explains these, and its values come first.
    private readonly double cornFrom = Math.Max(setup.Param("cornFrom", 1500), setup.Rules.Crops.GoldenCorn.Price);
    private readonly int lastRows = setup.Param("lastRows", 5);
    private readonly int aside = Math.Min(setup.Param("aside", 5), setup.Rules.Width / 2 - 1);

    private static void Main() => Protocol.Run(setup => new Bot(setup));

    public Action? Act(View view, Turn turn)
    {
        if (view.Phase == Phase.Loadout) return new() { Upgrade = Upgrade.LongerLegs };
        var (me, other) = (view.Farmers[view.Seat], view.Farmers[1 - view.Seat]);
        var mine = view.Crops.FindAll(crop => crop.Owner == view.Seat);
        var seeds = me.Seeds.DuchamFruit + me.Seeds.GoldenCorn;
        var golden = seeds > 0 ? me.Seeds.GoldenCorn > 0 : me.Money >= cornFrom;
        var kind = golden ? Kind.GoldenCorn : Kind.DuchamFruit;
        var bestRow = view.BandRow - rules.Band.IndexOf(rules.Band.Max());
        turn.Metric("growing", mine.Count);

        if (view.Phase == Phase.Move)
        {
            var goal = grocer; // A move that ends there sells the harvest.
            if (mine.Count > 0) goal = TileOf(mine[mine.Count / 2]);
            else if (seeds > 0) goal = new() { X = grocer.X + aside * (2 * view.Seat - 1), Y = Math.Min(bestRow, rules.Height - 1) };
            turn.Line(me.X, me.Y, goal.X, goal.Y);
            return new() { Move = StepTowards(me, goal) };
        }

        bool CanReach(Tile tile, int radius) =>
            Distance(me, tile) <= radius && Distance(other, tile) > other.ProtectionRadius;

        var ripe = mine.FindAll(crop => crop.TurnsLeft == 0 && CanReach(TileOf(crop), me.HarvestRadius));
        if (ripe.Count > 0) return new() { Harvest = ripe.ConvertAll(TileOf) };

        if (seeds > 0 && me.Y == bestRow)
        {
            var plantings = Enumerable.Range(0, rules.Width)
                .Select(x => new Tile { X = x, Y = bestRow })
                .Where(tile => CanReach(tile, me.PlantRadius) && !view.Crops.Exists(crop => TileOf(crop) == tile))
                .Select(tile => new Planting { Crop = kind, X = tile.X, Y = tile.Y });
            return new() { Plant = [.. plantings.Take(seeds)] };
        }

        var inSeason = rules.GrassRows <= bestRow && bestRow < rules.Height - lastRows;
        if (inSeason && seeds == 0 && Distance(me, grocer) == 0)
        {
            var affordable = me.Money / (golden ? rules.Crops.GoldenCorn : rules.Crops.DuchamFruit).Price;
            var count = (int)Math.Min(Math.Min(2 * me.PlantRadius + 1, me.Capacity), affordable);
            if (count > 0)
            {
                turn.Log("buying", count, "seeds");
                return new() { Buy = [new() { Crop = kind, Count = count }] };
            }
        }
        return null;
    }

    private static Tile StepTowards(FarmerView me, Tile goal)
    {
        var dy = Math.Clamp(goal.Y - me.Y, -me.Speed, me.Speed);
        var left = me.Speed - Math.Abs(dy);
        return new() { X = me.X + Math.Clamp(goal.X - me.X, -left, left), Y = me.Y + dy };
    }

    private static int Distance(FarmerView farmer, Tile to) => Math.Abs(farmer.X - to.X) + Math.Abs(farmer.Y - to.Y);

    private static Tile TileOf(Crop crop) => new() { X = crop.X, Y = crop.Y };
}
