package farm

import "github.com/bout-arena/bout/games/internal/reuse"

// View is what a seat is shown: the whole position, and some figures that follow from it.
type View struct {
	Seat      int           `json:"seat" doc:"Your seat: your place in farmers."`
	Turn      int           `json:"turn" doc:"The turn, from 1."`
	Phase     Phase         `json:"phase" doc:"What this step decides."`
	BandRow   int           `json:"bandRow" doc:"The band's lowest row on this turn."`
	Fertility []float64     `json:"fertility" doc:"The fertility of each row on this turn, idols left out."`
	Farmers   [2]FarmerView `json:"farmers" doc:"Both farmers, by seat."`
	Crops     []Crop        `json:"crops" doc:"The crops on the field, sorted by y, then x."`
}

// Position is the whole of a match but for its random generator.
type Position struct {
	Turn    int       `json:"turn" bout:"required" doc:"The turn, from 1."`
	Phase   Phase     `json:"phase" bout:"required" doc:"What the next step decides."`
	Farmers [2]Farmer `json:"farmers" bout:"required" doc:"Both farmers, by seat."`
	Crops   []Crop    `json:"crops" doc:"The crops on the field, sorted by y, then x."`
}

// Farmer is a seat's piece, with all that it owns.
type Farmer struct {
	Tile
	Money        float64       `json:"money" bout:"required" doc:"Its money, which is its score."`
	Item         *Item         `json:"item" doc:"The item that it took, used or not; or null."`
	Upgrade      *Upgrade      `json:"upgrade" doc:"The upgrade that it took, or null."`
	ItemUse      *ItemUse      `json:"itemUse" doc:"When and where it used its item, or null."`
	Seeds        Seeds         `json:"seeds" doc:"The seeds that it carries."`
	Harvested    []Produce     `json:"harvested" doc:"The crops that it carries, in order of harvest."`
	Record       Record        `json:"record" doc:"The counts behind its achievements."`
	Achievements []Achievement `json:"achievements" doc:"What it has earned so far, sorted by id."`
}

// FarmerView is a Farmer with its limits on this turn.
type FarmerView struct {
	Farmer
	Speed            int  `json:"speed" doc:"Its longest move on this turn."`
	PlantRadius      int  `json:"plantRadius" doc:"How far away it can plant."`
	HarvestRadius    int  `json:"harvestRadius" doc:"How far away it can harvest."`
	ProtectionRadius int  `json:"protectionRadius" doc:"How far around itself it shuts the other farmer out."`
	Capacity         int  `json:"capacity" doc:"The most that it can carry."`
	Drone            bool `json:"drone" doc:"Whether its drone works on this turn."`
}

// ItemUse is when and where an item was used, which alone decides its effect.
type ItemUse struct {
	Turn int `json:"turn" bout:"required" doc:"The turn on which it was used."`
	Tile
}

// Crop is a plant on the field.
type Crop struct {
	Tile
	Crop      Kind    `json:"crop" bout:"required" doc:"Its kind."`
	Owner     int     `json:"owner" doc:"The seat that planted it. Either seat may harvest it."`
	TurnsLeft int     `json:"turnsLeft" doc:"Growths until it is ripe; 0 when ripe or withered."`
	Value     float64 `json:"value" doc:"What it has gained so far."`
}

// Produce is a harvested crop.
type Produce struct {
	Crop  Kind    `json:"crop" bout:"required" doc:"Its kind."`
	Value float64 `json:"value" doc:"What the grocer pays for it."`
}

// Record holds the counts that achievements are judged on.
type Record struct {
	Spent        float64 `json:"spent" doc:"Money spent on seeds."`
	Planted      bool    `json:"planted" doc:"Whether it has planted anything."`
	FruitOnly    bool    `json:"fruitOnly" doc:"Whether all that it has planted and harvested is fruit."`
	Stole        bool    `json:"stole" doc:"Whether it has harvested a crop of the other seat's."`
	GrapesStolen int     `json:"grapesStolen" doc:"How many of those crops were grapes."`
	Destroyed    int     `json:"destroyed" doc:"How many of its crops have withered."`
	Sold         []Kind  `json:"sold" doc:"The kinds that it has sold, but for peanut and goldenCorn."`
}

// Seeds counts seeds by kind.
type Seeds struct {
	Potato          int `json:"potato" doc:"Potato seeds."`
	Corn            int `json:"corn" doc:"Corn seeds."`
	Grape           int `json:"grape" doc:"Grape seeds."`
	JoganFruit      int `json:"joganFruit" doc:"Jogan fruit seeds."`
	Peanut          int `json:"peanut" doc:"Peanut seeds."`
	Quadrotriticale int `json:"quadrotriticale" doc:"Quadrotriticale seeds."`
	DuchamFruit     int `json:"duchamFruit" doc:"Ducham fruit seeds."`
	GoldenCorn      int `json:"goldenCorn" doc:"Golden corn seeds."`
}

// Counts gives the seeds in the order of Kinds.
func (s *Seeds) Counts() [8]int {
	return [...]int{s.Potato, s.Corn, s.Grape, s.JoganFruit, s.Peanut, s.Quadrotriticale, s.DuchamFruit, s.GoldenCorn}
}

// Guarded reports whether the other farmer, or its scarecrow, shuts the view's seat out of a tile.
func (v *View) Guarded(r *Rules, t Tile) bool {
	other := &v.Farmers[1-v.Seat]
	return other.Distance(t) <= other.ProtectionRadius ||
		other.ItemUse != nil && other.Item != nil && *other.Item == Scarecrow && t.InSquare(other.ItemUse.Tile, r.ScarecrowRadius)
}

// View overwrites into with what a seat is shown, reusing into's memory.
func (s *State) View(seat int, into *View) {
	r := s.rules
	into.Seat, into.Turn, into.Phase, into.BandRow = seat, s.turn, s.phase, r.BandRow(s.turn)
	into.Fertility = reuse.Resized(into.Fertility, r.Height)
	clear(into.Fertility)
	for y := max(r.GrassRows, into.BandRow-len(r.Band)+1); y <= min(into.BandRow, r.Height-1); y++ {
		into.Fertility[y] = r.Band[into.BandRow-y]
	}
	for i := range s.farmers {
		f, out := &s.farmers[i], &into.Farmers[i]
		f.show(&out.Farmer)
		out.Speed, out.Capacity, out.Drone = s.speed(f), s.capacity(f), s.works(f, DeliveryDrone, s.turn)
		out.PlantRadius, out.HarvestRadius, out.ProtectionRadius = s.plantRadius(f), s.harvestRadius(f), s.protectionRadius(f)
	}
	into.Crops = s.showCrops(into.Crops)
}

// Position returns a *Position, which the next call overwrites.
func (s *State) Position() any {
	if s.position == nil {
		s.position = new(Position)
	}
	p := s.position
	p.Turn, p.Phase, p.Crops = s.turn, s.phase, s.showCrops(p.Crops)
	for seat := range s.farmers {
		s.farmers[seat].show(&p.Farmers[seat])
	}
	return p
}

func (s *State) showCrops(into []Crop) []Crop {
	into = reuse.Resized(into, len(s.crops))
	for i := range s.crops {
		c, out := &s.crops[i], &into[i]
		out.Tile, out.Crop, out.Owner, out.TurnsLeft, out.Value = c.Tile, kinds[c.kind], int(c.owner), int(c.turnsLeft), c.value
	}
	return into
}

func (f *farmer) show(into *Farmer) {
	into.Tile, into.Money = f.Tile, f.money
	setOptional(&into.Item, f.item, f.item != "")
	setOptional(&into.Upgrade, f.upgrade, f.upgrade != "")
	setOptional(&into.ItemUse, f.use, f.used)
	n := &f.seeds
	into.Seeds = Seeds{n[potato], n[corn], n[grape], n[joganFruit], n[peanut], n[quadrotriticale], n[duchamFruit], n[goldenCorn]}
	into.Harvested = reuse.Resized(into.Harvested, len(f.harvested))
	for i, p := range f.harvested {
		into.Harvested[i] = Produce{Crop: kinds[p.kind], Value: p.value}
	}
	r := &into.Record
	r.Spent, r.Planted, r.FruitOnly, r.Stole = f.spent, f.planted, f.fruitOnly, f.stole
	r.GrapesStolen, r.Destroyed, r.Sold = f.grapesStolen, f.destroyed, f.sold.appendTo(reuse.Resized(r.Sold, 0))
	into.Achievements = f.achieved.appendTo(reuse.Resized(into.Achievements, 0))
}

func setOptional[T any](field **T, value T, present bool) {
	if !present {
		*field = nil
		return
	}
	if *field == nil {
		*field = new(T)
	}
	**field = value
}
