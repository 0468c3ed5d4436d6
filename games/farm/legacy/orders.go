package legacy

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/farm"
)

// Why a line is no order, in the words that its bot is sent.
const (
	unknownUpgrade = "the 2021 engine has no upgrade of that name, so you have none; for the Java kit's LONGER_SCYTHE send SCYTHE"
	unknownVerb    = "the line is not move, buy, plant, harvest, use_item or do_nothing, then a space; print debug text to standard error"
	noEntries      = "the line has no entry of the right form"
	hugeNumber     = "the line has a number above 2147483647"
	tooManyEntries = "too many entries; the rest are ignored"
)

// Arguments are searched, not split: the Java kit puts nothing between entries, as in "POTATO 2CORN 1".
const (
	space     = `[ \t\n\v\f\r]` // as Java has it
	separator = `(?:,|` + space + `)` + space + `*`
	cropName  = `([a-zA-Z_]+)`
	number    = `(\d+)`
)

var (
	tilePattern     = regexp.MustCompile(number + separator + number)
	purchasePattern = regexp.MustCompile(cropName + separator + number)
	plantingPattern = regexp.MustCompile(cropName + separator + number + separator + number)
)

// upperSnake turns "seedAPult" into "SEED_A_PULT".
func upperSnake(name string) string {
	var out strings.Builder
	for _, r := range name {
		if unicode.IsUpper(r) {
			out.WriteByte('_')
		}
		out.WriteRune(unicode.ToUpper(r))
	}
	return out.String()
}

var withoutJoiners = strings.NewReplacer("_", "", "-", "")

// parseLoadout reads the two lines that follow the heartbeat.
func parseLoadout(item, upgrade string, into *farm.Action) []game.Rejection {
	if !isNone(item) {
		into.Item = new(farm.Item)
		_ = into.Item.UnmarshalText([]byte(strings.ToValidUTF8(item, "\uFFFD"))) // the engine reports an unknown item
	}
	if isNone(upgrade) {
		return nil
	}
	// The engine's own matching would also accept the draft's names, which gave a 2021 bot nothing.
	for _, name := range farm.Upgrade("").Choices() {
		if strings.EqualFold(name, withoutJoiners.Replace(strings.TrimSpace(upgrade))) {
			into.Upgrade = new(farm.Upgrade(name))
			return nil
		}
	}
	return reject("upgrade", unknownUpgrade)
}

func isNone(line string) bool {
	line = strings.TrimSpace(line)
	return line == "" || strings.EqualFold(line, none)
}

// parseOrder reads a move or an action. A line that the original could not parse leaves into as it is.
func parseOrder(line string, into *farm.Action) []game.Rejection {
	verb, arguments, spaced := strings.Cut(line, " ")
	if !spaced {
		return reject("", unknownVerb)
	}
	var reason string
	switch verb = strings.ToLower(verb); verb {
	case "move":
		var tiles []farm.Tile
		if tiles, reason = search(tilePattern, arguments, 1, (*entry).tile); reason == "" {
			into.Move = &tiles[0]
		}
	case "buy":
		into.Buy, reason = search(purchasePattern, arguments, game.MaxOrders+1, (*entry).purchase)
	case "plant":
		into.Plant, reason = search(plantingPattern, arguments, game.MaxOrders+1, (*entry).planting)
	case "harvest":
		into.Harvest, reason = search(tilePattern, arguments, game.MaxOrders+1, (*entry).tile)
	case "use_item", "useitem":
		into.UseItem = new(true)
	case "do_nothing", "donothing":
	default:
		return reject("", unknownVerb)
	}
	if reason != "" {
		return reject(verb, reason)
	}
	return nil
}

func reject(field, reason string) []game.Rejection {
	return []game.Rejection{{Field: field, Index: game.Whole, Reason: reason}}
}

// search reads up to limit matches of a pattern.
func search[T any](pattern *regexp.Regexp, arguments string, limit int, read func(*entry) T) (entries []T, reason string) {
	for _, match := range pattern.FindAllStringSubmatch(arguments, limit) {
		if len(entries) == game.MaxOrders {
			return entries, tooManyEntries
		}
		e := entry{words: match[1:]}
		entries = append(entries, read(&e))
		if e.overflowed {
			return nil, hugeNumber
		}
	}
	if entries == nil {
		return nil, noEntries
	}
	return entries, ""
}

// entry hands out the groups of one match in turn.
type entry struct {
	words      []string
	overflowed bool
}

func (e *entry) next() string {
	word := e.words[0]
	e.words = e.words[1:]
	return word
}

func (e *entry) number() int {
	n, err := strconv.ParseInt(e.next(), 10, 32)
	e.overflowed = e.overflowed || err != nil
	return int(n)
}

func (e *entry) kind() (kind farm.Kind) {
	_ = kind.UnmarshalText([]byte(e.next())) // the engine reports an unknown crop, such as NONE
	return kind
}

func (e *entry) tile() farm.Tile         { return farm.Tile{X: e.number(), Y: e.number()} }
func (e *entry) purchase() farm.Purchase { return farm.Purchase{Crop: e.kind(), Count: e.number()} }
func (e *entry) planting() farm.Planting { return farm.Planting{Crop: e.kind(), Tile: e.tile()} }
