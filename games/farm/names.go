package farm

import (
	"slices"
	"unicode"
)

// Kind names a crop.
type Kind string

// The crops, in canonical order.
const (
	Potato          Kind = "potato"
	Corn            Kind = "corn"
	Grape           Kind = "grape"
	JoganFruit      Kind = "joganFruit"
	Peanut          Kind = "peanut"
	Quadrotriticale Kind = "quadrotriticale"
	DuchamFruit     Kind = "duchamFruit"
	GoldenCorn      Kind = "goldenCorn"
)

// Item names a tool that can be used once.
type Item string

// The items.
const (
	RainTotem     Item = "rainTotem"
	FertilityIdol Item = "fertilityIdol"
	Pesticide     Item = "pesticide"
	Scarecrow     Item = "scarecrow"
	DeliveryDrone Item = "deliveryDrone"
	CoffeeThermos Item = "coffeeThermos"
)

// Upgrade names an advantage that lasts the whole match.
type Upgrade string

// The upgrades.
const (
	Backpack    Upgrade = "backpack"
	Scythe      Upgrade = "scythe"
	LoyaltyCard Upgrade = "loyaltyCard"
	LongerLegs  Upgrade = "longerLegs"
	RabbitsFoot Upgrade = "rabbitsFoot"
	SeedAPult   Upgrade = "seedAPult"
	Spyglass    Upgrade = "spyglass"
)

// Phase says what the next step decides.
type Phase string

// The phases.
const (
	PhaseLoadout Phase = "loadout"
	PhaseMove    Phase = "move"
	PhaseAction  Phase = "action"
	PhaseOver    Phase = "over"
)

// kindID is a Kind's place in canonical order, which is how a State holds it.
type kindID uint8

const (
	potato kindID = iota
	corn
	grape
	joganFruit
	peanut
	quadrotriticale
	duchamFruit
	goldenCorn
	numKinds
)

var (
	kinds    = [numKinds]Kind{Potato, Corn, Grape, JoganFruit, Peanut, Quadrotriticale, DuchamFruit, GoldenCorn}
	items    = []Item{RainTotem, FertilityIdol, Pesticide, Scarecrow, DeliveryDrone, CoffeeThermos}
	upgrades = []Upgrade{Backpack, Scythe, LoyaltyCard, LongerLegs, RabbitsFoot, SeedAPult, Spyglass}
	phases   = []Phase{PhaseLoadout, PhaseMove, PhaseAction, PhaseOver}

	// draftUpgrades are the draft's names for the upgrades in renamedUpgrades.
	draftUpgrades   = []Upgrade{"electricScythe", "moonShoes", "greenGrocerLoyaltyCard"}
	renamedUpgrades = []Upgrade{Scythe, LongerLegs, LoyaltyCard}
)

// Kinds lists the crops in canonical order.
func Kinds() [8]Kind { return kinds }

// Choices lists the canonical names.
func (Kind) Choices() []string { return toStrings(kinds[:]) }

// Choices lists the canonical names.
func (Item) Choices() []string { return toStrings(items) }

// Choices lists the canonical names.
func (Upgrade) Choices() []string { return toStrings(upgrades) }

// Choices lists the phases.
func (Phase) Choices() []string { return toStrings(phases) }

// UnmarshalText takes any name, because an unknown one invalidates only its own entry, in play.
func (k *Kind) UnmarshalText(text []byte) error {
	*k = Kind(text)
	if id, known := k.id(); known {
		*k = kinds[id]
	}
	return nil
}

// UnmarshalText takes any name, because an unknown one only counts as not given, in play.
func (i *Item) UnmarshalText(text []byte) error {
	*i, _ = Item(text).canonical()
	return nil
}

// UnmarshalText takes any name, because an unknown one only counts as not given, in play.
func (u *Upgrade) UnmarshalText(text []byte) error {
	*u, _ = Upgrade(text).canonical()
	return nil
}

func (k Kind) id() (id kindID, known bool) {
	// This is on the hot path, where comparing with constants is several times quicker than a search.
	switch k {
	case Potato:
		return potato, true
	case Corn:
		return corn, true
	case Grape:
		return grape, true
	case JoganFruit:
		return joganFruit, true
	case Peanut:
		return peanut, true
	case Quadrotriticale:
		return quadrotriticale, true
	case DuchamFruit:
		return duchamFruit, true
	case GoldenCorn:
		return goldenCorn, true
	}
	i := lookUp(kinds[:], k)
	return kindID(i), i >= 0
}

// canonical returns an unknown name as it is.
func (i Item) canonical() (name Item, known bool) {
	if at := lookUp(items, i); at >= 0 {
		return items[at], true
	}
	return i, false
}

// canonical returns an unknown name as it is.
func (u Upgrade) canonical() (name Upgrade, known bool) {
	if at := lookUp(upgrades, u); at >= 0 {
		return upgrades[at], true
	}
	if at := lookUp(draftUpgrades, u); at >= 0 {
		return renamedUpgrades[at], true
	}
	return u, false
}

// lookUp returns the place of the name that text spells, or -1.
func lookUp[Name ~string](names []Name, text Name) int {
	return slices.IndexFunc(names, func(name Name) bool { return matchesName(string(text), string(name)) })
}

// matchesName reports whether text has the letters of an ASCII name, in either case, and no others.
func matchesName(text, name string) bool {
	const lowerCase = 'a' - 'A'
	for _, r := range text {
		if !unicode.IsLetter(r) {
			continue
		}
		if name == "" || r|lowerCase != rune(name[0])|lowerCase {
			return false
		}
		name = name[1:]
	}
	return name == ""
}

func toStrings[Name ~string](names []Name) []string {
	out := make([]string, len(names))
	for i, name := range names {
		out[i] = string(name)
	}
	return out
}
