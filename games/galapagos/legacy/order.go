package legacy

import "github.com/bout-arena/bout/games/galapagos"

// maxTalkBytes is the number of a message's bytes that are kept.
const maxTalkBytes = 1000

// readOrder gives the order in a message, which counts only if there is no reason to refuse it.
func readOrder(m *message, seat int) (order galapagos.Order, reason string) {
	first, firstOK := m.integer(1)
	second, secondOK := m.integer(2)
	third, thirdOK := m.integer(3)
	var ok bool
	switch string(m.items[0]) {
	case "game-move":
		order = galapagos.Order{Type: galapagos.Move, ID: first, X: second, Y: third}
		ok, reason = m.length == 4 && secondOK && thirdOK, "expected (game-move ID X Y), with whole numbers"
	case "game-eat":
		order = galapagos.Order{Type: galapagos.Eat, ID: first, X: second, Y: third}
		ok, reason = m.length == 4 && secondOK && thirdOK, "expected (game-eat ID X Y), with whole numbers"
	case "game-breed":
		order = galapagos.Order{Type: galapagos.Breed, ID: first, Mate: second}
		ok, reason = m.length == 3 && secondOK, "expected (game-breed ID MATE), with whole numbers"
	case "game-talk":
		order = galapagos.Order{Type: galapagos.Talk, Message: m.text(2, maxTalkBytes)}
		ok, reason = m.length == 3 && first == seat && m.items[2] != nil, `expected (game-talk PLAYER "TEXT"), with your own playerID`
	default:
		reason = "expected game-move, game-eat, game-breed, game-talk, game-status or end-turn"
	}
	if ok && firstOK {
		reason = ""
	}
	return order, reason
}

// readUsualOrder is a short cut for a move or a meal as the contest's library writes it, which is
// nearly every message. It reports false for anything else.
func readUsualOrder(payload []byte, into *galapagos.Order) bool {
	const move, eat = "(game-move", "(game-eat"
	switch {
	case len(payload) <= len(move):
		return false
	case string(payload[:len(move)]) == move:
		into.Type, payload = galapagos.Move, payload[len(move):]
	case string(payload[:len(eat)]) == eat:
		into.Type, payload = galapagos.Eat, payload[len(eat):]
	default:
		return false
	}
	var numbers [3]int
	for i := range numbers {
		if len(payload) == 0 || payload[0] != ' ' {
			return false
		}
		n, size := leadingInteger(payload[1:])
		if size == 0 {
			return false
		}
		numbers[i], payload = n, payload[1+size:]
	}
	into.ID, into.X, into.Y = numbers[0], numbers[1], numbers[2]
	return string(payload) == ")"
}
