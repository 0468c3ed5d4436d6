package farm

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/bout-arena/bout/game"
)

// Achievement is the id of a feat. Achievements never affect play or rank.
type Achievement string

// achievementID is a place in achievements, which is sorted by id as output is.
type achievementID uint8

const (
	botanicalBurglary achievementID = iota
	dustBowl
	favoriteCustomer
	fruitsOfOurLabor
	grapesOfMildDispleasure
	honestWork
	notWorthTheDirt
	omniAgriculturalist
	ornithophobia
	richerThanPhineas
	seedyBusiness
	stalksAndBonds
	worthyHeir
)

var achievements = [...]struct {
	id    Achievement
	title string
}{
	botanicalBurglary:       {"botanicalBurglary", "Botanical Burglary"},
	dustBowl:                {"dustBowl", "Dust Bowl"},
	favoriteCustomer:        {"favoriteCustomer", "My Favorite Customer"},
	fruitsOfOurLabor:        {"fruitsOfOurLabor", "Fruits of our Labor"},
	grapesOfMildDispleasure: {"grapesOfMildDispleasure", "Grapes of Mild Displeasure"},
	honestWork:              {"honestWork", "It Ain't Much But It's Honest Work"},
	notWorthTheDirt:         {"notWorthTheDirt", "Not Worth the Dirt He Sows"},
	omniAgriculturalist:     {"omniAgriculturalist", "Omni-Agriculturalist"},
	ornithophobia:           {"ornithophobia", "Ornithophobia"},
	richerThanPhineas:       {"richerThanPhineas", "Richer than Phineas Himself"},
	seedyBusiness:           {"seedyBusiness", "Seedy Business"},
	stalksAndBonds:          {"stalksAndBonds", "Stalks and Bonds"},
	worthyHeir:              {"worthyHeir", "A Worthy Heir"},
}

// The thresholds are part of what each achievement means, so they are not Rules.
const (
	grapesToSteal  = 5
	moneyToSpend   = 1000
	cropsToLose    = 10
	phineasFortune = 2500
)

// Choices lists the ids.
func (Achievement) Choices() []string { return toStrings((^achievementSet(0)).appendTo(nil)) }

func achievementTitles() map[string]string {
	titles := make(map[string]string, len(achievements))
	for _, a := range achievements {
		titles[string(a.id)] = a.title
	}
	return titles
}

func achievementDescriptions() map[string]string {
	descriptions := make(map[string]string, len(achievements))
	for i, how := range [len(achievements)]string{
		botanicalBurglary:       "Win without planting.",
		dustBowl:                "Have ten crops wither in one match.",
		favoriteCustomer:        "Spend $1,000 in one match.",
		fruitsOfOurLabor:        "Win with fruit alone.",
		grapesOfMildDispleasure: "Steal five grapes in one match, and then make a sale.",
		honestWork:              "Win without stealing.",
		notWorthTheDirt:         "End with less money than you began with.",
		omniAgriculturalist:     "Sell six kinds of crop in one match.",
		ornithophobia:           "Put a scarecrow in the square of the other's scarecrow.",
		richerThanPhineas:       "End with $2,500 or more.",
		seedyBusiness:           "Make a sale after stealing.",
		stalksAndBonds:          "Sell a golden corn.",
		worthyHeir:              "Win a match.",
	} {
		descriptions[string(achievements[i].id)] = how
	}
	return descriptions
}

type achievementSet uint16

func achievementSetOf(field string, ids []Achievement) (set achievementSet, err error) {
	for i, id := range ids {
		at := slices.Index(id.Choices(), string(id))
		if at < 0 {
			return 0, unknownName(fmt.Sprintf("%s[%d]", field, i), id)
		}
		set |= 1 << at
	}
	return set, nil
}

func (set achievementSet) appendTo(ids []Achievement) []Achievement {
	for set &= 1<<len(achievements) - 1; set != 0; set &= set - 1 {
		ids = append(ids, achievements[bits.TrailingZeros16(uint16(set))].id)
	}
	return ids
}

type kindSet uint8

const (
	fruits kindSet = 1<<grape | 1<<joganFruit | 1<<duchamFruit
	// staples are the kinds that an omni-agriculturalist sells.
	staples = ^kindSet(1<<peanut | 1<<goldenCorn)
)

func (set kindSet) appendTo(names []Kind) []Kind {
	for ; set != 0; set &= set - 1 {
		names = append(names, kinds[bits.TrailingZeros8(uint8(set))])
	}
	return names
}

// record is a State's form of a Record, with the achievements that it has led to.
type record struct {
	spent                     float64
	grapesStolen, destroyed   int
	planted, fruitOnly, stole bool
	sold                      kindSet
	achieved                  achievementSet
}

// handle records that a kind was planted or harvested.
func (r *record) handle(kind kindID) { r.fruitOnly = r.fruitOnly && fruits&(1<<kind) != 0 }

func (r *record) recordHarvest(kind kindID, stolen bool) {
	r.handle(kind)
	r.stole = r.stole || stolen
	if stolen && kind == grape {
		r.grapesStolen++
	}
}

func (s *State) recordSale(seat int, sold kindSet, log *game.Log) {
	f := &s.farmers[seat]
	f.sold |= sold & staples
	s.award(seat, seedyBusiness, f.stole, log)
	s.award(seat, grapesOfMildDispleasure, f.grapesStolen >= grapesToSteal, log)
	s.award(seat, stalksAndBonds, sold&(1<<goldenCorn) != 0, log)
}

func (s *State) awardForScarecrow(seat int, log *game.Log) {
	other, reach := &s.farmers[1-seat], s.rules.ScarecrowRadius
	if s.rules.LooseAchievements {
		reach *= 2 // the two squares need only overlap
	}
	s.award(seat, ornithophobia, other.hasUsed(Scarecrow) && s.farmers[seat].InSquare(other.use.Tile, reach), log)
}

func (s *State) awardAtEnd(log *game.Log) {
	for seat := range s.farmers {
		f, other := &s.farmers[seat], &s.farmers[1-seat]
		wins := f.money > other.money || f.money == other.money && seat == 1 && s.rules.LooseAchievements
		s.award(seat, favoriteCustomer, f.spent >= moneyToSpend, log)
		s.award(seat, omniAgriculturalist, f.sold == staples, log)
		s.award(seat, dustBowl, f.destroyed >= cropsToLose, log)
		s.award(seat, notWorthTheDirt, f.money < s.rules.StartingMoney, log)
		s.award(seat, richerThanPhineas, f.money >= phineasFortune, log)
		s.award(seat, worthyHeir, wins, log)
		s.award(seat, honestWork, wins && !f.stole, log)
		s.award(seat, botanicalBurglary, wins && !f.planted, log)
		s.award(seat, fruitsOfOurLabor, wins && f.fruitOnly, log)
	}
}

func (s *State) award(seat int, id achievementID, earned bool, log *game.Log) {
	if f := &s.farmers[seat]; earned && (f.achieved|s.rules.disabled)&(1<<id) == 0 {
		f.achieved |= 1 << id
		s.emitAchievement(seat, id, log)
	}
}
