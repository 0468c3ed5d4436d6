package farm

// Rules holds every constant of a match.
type Rules struct {
	Width       int `json:"width" bout:"range=1..500" doc:"Columns of the field."`
	Height      int `json:"height" bout:"range=2..1000" doc:"Rows of the field."`
	GrassRows   int `json:"grassRows" bout:"range=1..999" doc:"Rows at the top on which nothing grows."`
	GrocerWidth int `json:"grocerWidth" bout:"range=1..500" doc:"Tiles of the grocer, in the middle of the top row; an even number counts as one more."`
	Turns       int `json:"turns" bout:"range=1..10000" doc:"Turns in a match, each a move and an action."`

	Band       []float64 `json:"band" bout:"range=0..100,len=1..1000" doc:"The fertility of each row of the band, lowest row first."`
	BandStart  int       `json:"bandStart" bout:"range=-10000..10000" doc:"The band's lowest row on turn 1."`
	BandPeriod int       `json:"bandPeriod" bout:"range=1..10000" doc:"Turns that the band takes to move down a row."`

	Crops CropTable `json:"crops" doc:"What each crop costs and how it grows."`

	StartingMoney    float64 `json:"startingMoney" bout:"range=0..1000000000000" doc:"Each farmer's money at the start."`
	MaxMovement      int     `json:"maxMovement" bout:"range=0..10000" doc:"The longest move, in Manhattan distance."`
	PlantRadius      int     `json:"plantRadius" bout:"range=0..10000" doc:"How far away a farmer can plant."`
	HarvestRadius    int     `json:"harvestRadius" bout:"range=0..10000" doc:"How far away a farmer can harvest."`
	ProtectionRadius int     `json:"protectionRadius" bout:"range=0..10000" doc:"How far around itself a farmer stops the other planting and harvesting."`
	CarryingCapacity int     `json:"carryingCapacity" bout:"range=0..10000" doc:"The most that a farmer can carry."`

	RainRadius       int     `json:"rainRadius" bout:"range=0..10000" doc:"The reach of a rain totem's square."`
	RainGrowths      int     `json:"rainGrowths" bout:"range=0..100" doc:"Times that a crop grows in one turn under a rain totem."`
	IdolRadius       int     `json:"idolRadius" bout:"range=0..10000" doc:"The reach of a fertility idol's square."`
	IdolMultiplier   float64 `json:"idolMultiplier" bout:"range=0..100" doc:"What a fertility idol multiplies fertility by."`
	PesticideRadius  int     `json:"pesticideRadius" bout:"range=0..10000" doc:"The reach of pesticide's square."`
	PesticideLoss    float64 `json:"pesticideLoss" bout:"range=0..1" doc:"The share of its value that pesticide takes from a crop."`
	ScarecrowRadius  int     `json:"scarecrowRadius" bout:"range=0..10000" doc:"The reach of a scarecrow's square."`
	CoffeeMultiplier int     `json:"coffeeMultiplier" bout:"range=0..1000" doc:"What a coffee thermos multiplies speed by."`
	DroneSells       bool    `json:"droneSells" doc:"Whether a working drone also sells, at the end of the move step."`

	BackpackCapacity   int     `json:"backpackCapacity" bout:"range=0..10000" doc:"The carrying capacity with a backpack."`
	ScytheRadius       int     `json:"scytheRadius" bout:"range=0..10000" doc:"The harvest radius with a scythe."`
	LoyaltyMinimum     float64 `json:"loyaltyMinimum" bout:"range=0..1000000000000" doc:"What must be spent before a loyalty card gives its discount."`
	LoyaltyDiscount    float64 `json:"loyaltyDiscount" bout:"range=0..1" doc:"The share of the price that a loyalty card takes off."`
	LongerLegsMovement int     `json:"longerLegsMovement" bout:"range=0..10000" doc:"The longest move with longer legs."`
	RabbitsFootChance  float64 `json:"rabbitsFootChance" bout:"range=0..1" doc:"The chance that a rabbit's foot doubles a harvested crop."`
	SeedAPultRadius    int     `json:"seedAPultRadius" bout:"range=0..10000" doc:"The plant radius with a seed-a-pult."`
	SpyglassRadius     int     `json:"spyglassRadius" bout:"range=0..10000" doc:"The protection radius with a spyglass."`

	DisabledAchievements []Achievement `json:"disabledAchievements" bout:"len=0..100" doc:"Achievements that are never awarded."`

	ItemAndUpgrade    bool `json:"itemAndUpgrade" doc:"Whether a farmer may take both an item and an upgrade."`
	GrowBeforeActions bool `json:"growBeforeActions" doc:"Whether crops grow and the band moves before a turn's actions, not after."`
	PermanentItems    bool `json:"permanentItems" doc:"Whether the thermos and the drone work to the end of the match, not for one turn."`
	SkipBadEntries    bool `json:"skipBadEntries" doc:"Whether a bad entry costs only itself, not the rest of its order."`
	WeightlessSeeds   bool `json:"weightlessSeeds" doc:"Whether seeds take no carrying capacity."`
	WastefulPlanting  bool `json:"wastefulPlanting" doc:"Whether grass, grocer and infertile tiles take a seed instead of refusing it."`
	LooseAchievements bool `json:"looseAchievements" doc:"Whether achievements are judged as loosely as by the 2021 engine."`
}

// CropRules says what a kind of crop costs and how it grows.
type CropRules struct {
	Price                float64 `json:"price" bout:"range=0.000001..1000000000" doc:"The cost of one seed."`
	GrowthTime           int     `json:"growthTime" bout:"range=1..1000" doc:"Turns from planting until it is ripe."`
	ValuePerTurn         float64 `json:"valuePerTurn" bout:"range=0..1000000000" doc:"What it gains in a turn at fertility 1."`
	FertilitySensitivity float64 `json:"fertilitySensitivity" bout:"range=0..1" doc:"The share of that gain which is multiplied by fertility."`
}

// CropTable holds the rules of each kind of crop.
type CropTable struct {
	Potato          CropRules `json:"potato" doc:"Cheap, and the same on any soil."`
	Corn            CropRules `json:"corn" doc:"Cheap and quick."`
	Grape           CropRules `json:"grape" doc:"A slow fruit."`
	JoganFruit      CropRules `json:"joganFruit" doc:"A fruit that needs the band."`
	Peanut          CropRules `json:"peanut" doc:"Blocks a tile for a long time."`
	Quadrotriticale CropRules `json:"quadrotriticale" doc:"Slow and safe."`
	DuchamFruit     CropRules `json:"duchamFruit" doc:"A dear fruit, worthless outside the band."`
	GoldenCorn      CropRules `json:"goldenCorn" doc:"The dearest and the most profitable."`
}

// Of returns the rules of a kind, or the zero value for an unknown name.
func (t *CropTable) Of(kind Kind) CropRules {
	if id, known := kind.id(); known {
		return *t.byID()[id]
	}
	return CropRules{}
}

func (t *CropTable) byID() [numKinds]*CropRules {
	return [...]*CropRules{&t.Potato, &t.Corn, &t.Grape, &t.JoganFruit, &t.Peanut, &t.Quadrotriticale, &t.DuchamFruit, &t.GoldenCorn}
}

// standardRules follow the contest's final text.
func standardRules() Rules {
	return Rules{
		Width: 30, Height: 50, GrassRows: 3, GrocerWidth: 5, Turns: 180,
		Band: []float64{1, 1, 1, 1.2, 1.5, 1.2, 1, 1, 1}, BandStart: -1, BandPeriod: 3,
		Crops: CropTable{
			Potato:          CropRules{Price: 5, GrowthTime: 4, ValuePerTurn: 1.375, FertilitySensitivity: 0},
			Corn:            CropRules{Price: 5, GrowthTime: 2, ValuePerTurn: 2.5, FertilitySensitivity: 0.5},
			Grape:           CropRules{Price: 15, GrowthTime: 10, ValuePerTurn: 1.65, FertilitySensitivity: 0.5},
			JoganFruit:      CropRules{Price: 20, GrowthTime: 5, ValuePerTurn: 4, FertilitySensitivity: 0.75},
			Peanut:          CropRules{Price: 5, GrowthTime: 30, ValuePerTurn: 0.167, FertilitySensitivity: 0},
			Quadrotriticale: CropRules{Price: 30, GrowthTime: 15, ValuePerTurn: 2.6, FertilitySensitivity: 0.25},
			DuchamFruit:     CropRules{Price: 100, GrowthTime: 5, ValuePerTurn: 20, FertilitySensitivity: 1},
			GoldenCorn:      CropRules{Price: 1000, GrowthTime: 3, ValuePerTurn: 500, FertilitySensitivity: 1},
		},
		StartingMoney: 300, MaxMovement: 10, PlantRadius: 1, HarvestRadius: 1, ProtectionRadius: 2, CarryingCapacity: 30,

		RainRadius: 2, RainGrowths: 3, IdolRadius: 2, IdolMultiplier: 2, PesticideRadius: 1, PesticideLoss: 0.2,
		ScarecrowRadius: 2, CoffeeMultiplier: 3,

		BackpackCapacity: 50, ScytheRadius: 5, LoyaltyMinimum: 25, LoyaltyDiscount: 0.05, LongerLegsMovement: 20,
		RabbitsFootChance: 0.05, SeedAPultRadius: 5, SpyglassRadius: 3,

		DisabledAchievements: []Achievement{},
	}
}

// originalRules follow the contest's engine where it differs from the text.
func originalRules() Rules {
	r := standardRules()
	r.Turns = 179
	r.ItemAndUpgrade = true
	r.GrowBeforeActions = true
	r.PermanentItems = true
	r.SkipBadEntries = true
	r.WeightlessSeeds = true
	r.WastefulPlanting = true
	r.LooseAchievements = true
	return r
}

// draftRules follow the text that came before the final one.
func draftRules() Rules {
	r := standardRules()
	r.BandStart = 7
	r.Turns = 153
	r.Crops.Peanut.ValuePerTurn = 0.333
	r.DroneSells = true
	r.DisabledAchievements = []Achievement{achievements[fruitsOfOurLabor].id}
	return r
}
