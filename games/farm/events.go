package farm

import (
	"fmt"

	"github.com/bout-arena/bout/game"
)

// eventTypes declares the events. The rulebook describes their data.
func eventTypes() []game.EventType {
	return []game.EventType{
		{Type: "sell", Data: saleData{}, Doc: "The seat sells its harvest."},
		{Type: "buy", Data: purchaseData{}, Doc: "The seat buys seeds."},
		{Type: "plant", Data: cropsData{}, Doc: "The seat plants seeds."},
		{Type: "harvest", Data: cropsData{}, Doc: "The seat harvests crops."},
		{Type: "wither", Data: cropsData{}, Doc: "Crops of the seat wither, and their value is lost."},
		{Type: "item", Data: itemData{}, Doc: "The seat uses its item."},
		{Type: "achievement", Data: achievementData{}, Doc: "The seat earns an achievement."},
	}
}

type (
	saleData struct {
		Count int     `json:"count"`
		Total float64 `json:"total"`
		Drone bool    `json:"drone,omitempty"`
	}
	purchaseData struct {
		Seeds []Purchase `json:"seeds"`
		Cost  float64    `json:"cost"`
	}
	cropsData struct {
		Crops  []cropNote `json:"crops"`
		Wasted int        `json:"wasted,omitempty"`
	}
	cropNote struct {
		Tile
		Crop    Kind    `json:"crop"`
		Value   float64 `json:"value"`
		Stolen  bool    `json:"stolen,omitempty"`
		Doubled bool    `json:"doubled,omitempty"`
	}
	itemData struct {
		Item Item `json:"item"`
		Tile
		Radius *int `json:"radius,omitempty"`
	}
	achievementData struct {
		ID    Achievement `json:"id"`
		Title string      `json:"title"`
	}
)

func (c *crop) note() cropNote { return cropNote{Tile: c.Tile, Crop: kinds[c.kind], Value: c.value} }

// emitSale comes after the money is paid and before the harvest is handed over.
func (s *State) emitSale(seat int, moneyBefore float64, log *game.Log) {
	if !log.WantsEvents() {
		return
	}
	f := &s.farmers[seat]
	data := saleData{Count: len(f.harvested), Total: f.money - moneyBefore, Drone: !s.rules.IsGrocer(f.Tile)}
	event := game.Event{Type: "sell", Seat: seat, Data: data}
	// Unlike money, the sum of all sales never falls, so it passes each milestone once.
	sales := f.money + f.spent - s.rules.StartingMoney
	for milestone, text := 1000.0, "1,000"; milestone <= sales; milestone, text = milestone*10, tenfold(text) {
		if sales-data.Total < milestone {
			event.Headline = "passes $" + text + " in sales"
		}
	}
	log.Emit(event)
}

// tenfold turns "1,000" into "10,000", and "100,000" into "1,000,000".
func tenfold(power string) string {
	if power[:3] == "100" {
		return "1,000" + power[3:]
	}
	return "10" + power[1:]
}

func (s *State) emitPurchase(seat int, seedsBefore *[numKinds]int, moneyBefore float64, log *game.Log) {
	f := &s.farmers[seat]
	if !log.WantsEvents() || f.seeds == *seedsBefore {
		return
	}
	data := purchaseData{Cost: moneyBefore - f.money}
	for kind, count := range f.seeds {
		if bought := count - seedsBefore[kind]; bought > 0 {
			data.Seeds = append(data.Seeds, Purchase{Crop: kinds[kind], Count: bought})
		}
	}
	log.Emit(game.Event{Type: "buy", Seat: seat, Data: data})
}

func (s *State) emitPlanting(seat, seedsUsed int, log *game.Log) {
	if !log.WantsEvents() {
		return
	}
	data := cropsData{Crops: make([]cropNote, len(s.draft.sown)), Wasted: seedsUsed - len(s.draft.sown)}
	for i := range s.draft.sown {
		data.Crops[i] = s.draft.sown[i].note()
	}
	log.Emit(game.Event{Type: "plant", Seat: seat, Data: data})
}

func (s *State) emitHarvest(seat int, crops []cropNote, log *game.Log) {
	if !log.WantsEvents() {
		return
	}
	var stolen float64
	for _, c := range crops {
		if c.Stolen {
			stolen += c.Value
		}
	}
	headline := s.lossHeadline("steals crops worth $%.0f", 1-seat, stolen)
	log.Emit(game.Event{Type: "harvest", Seat: seat, Headline: headline, Data: cropsData{Crops: crops}})
}

func (s *State) emitWithering(seat int, crops []cropNote, log *game.Log) {
	if len(crops) == 0 {
		return
	}
	var lost float64
	for _, c := range crops {
		lost += c.Value
	}
	headline := s.lossHeadline("lets crops worth $%.0f wither", seat, lost)
	log.Emit(game.Event{Type: "wither", Seat: seat, Headline: headline, Data: cropsData{Crops: crops}})
}

// lossHeadline is empty unless the loss is a quarter of the victim's money, and of what it began with.
func (s *State) lossHeadline(format string, victim int, loss float64) string {
	if loss == 0 || loss < max(s.farmers[victim].money, s.rules.StartingMoney)/4 {
		return ""
	}
	return fmt.Sprintf(format, loss)
}

func (s *State) emitItem(seat int, log *game.Log) {
	if !log.WantsEvents() {
		return
	}
	f, r := &s.farmers[seat], s.rules
	data := itemData{Item: f.item, Tile: f.Tile}
	var headline string
	switch f.item {
	case RainTotem:
		headline, data.Radius = "raises a rain totem", new(r.RainRadius)
	case FertilityIdol:
		headline, data.Radius = "raises a fertility idol", new(r.IdolRadius)
	case Pesticide:
		headline, data.Radius = "sprays pesticide", new(r.PesticideRadius)
	case Scarecrow:
		headline, data.Radius = "puts up a scarecrow", new(r.ScarecrowRadius)
	case DeliveryDrone:
		headline = "launches a delivery drone"
	case CoffeeThermos:
		headline = "drinks a thermos of coffee"
	}
	log.Emit(game.Event{Type: "item", Seat: seat, Headline: headline, Data: data})
}

func (s *State) emitAchievement(seat int, id achievementID, log *game.Log) {
	if !log.WantsEvents() {
		return
	}
	a := achievements[id]
	event := game.Event{Type: "achievement", Seat: seat, Data: achievementData{ID: a.id, Title: a.title}}
	if s.phase != PhaseOver {
		event.Headline = "earns " + a.title
	}
	log.Emit(event)
}
