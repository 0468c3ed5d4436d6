package legacy

import (
	"encoding/binary"
	"fmt"
	"strings"
)

// record is one thing of a world message, as a client reads it.
type record struct {
	slot, kind, owner, identity, sprite int
	orientation, spin, mass, radius     int
	name                                string
	x, y, speed, direction              int
	// rest holds the words that depend on the kind.
	rest []int
}

type world struct {
	time, turn int
	records    []record
}

// parseWorld reads a world message without its length, and checks all that the real client takes on trust.
func parseWorld(message []byte, dialect int) (w world, err error) {
	defer func() {
		if short := recover(); short != nil {
			err = fmt.Errorf("the message is too short: %v", short)
		}
	}()
	word := func() int {
		x := int(int32(binary.BigEndian.Uint32(message)))
		message = message[4:]
		return x
	}
	next, last := word(), word()
	w.time = word()
	if dialect == 2 {
		w.turn = word()
	}
	message = message[2048+2*(4+592):]
	identities, previous := map[int]bool{}, -1
	for next != -1 {
		r := record{slot: next}
		marker := word()
		next = word()
		length := word()
		r.kind, r.owner = word(), word()
		kindAgain := word()
		r.identity, r.sprite, r.orientation, r.spin, r.mass, r.radius = word(), word(), word(), word(), word(), word()
		dead, _, _ := word(), word(), word()
		name, _, ended := strings.Cut(string(message[:14]), "\x00")
		r.name, message = name, message[14:]
		r.x, r.y, r.speed, r.direction = word(), word(), word(), word()
		wantKind, wantLength := 1, 74
		if r.slot < 10 && r.slot%5 == 0 {
			wantKind = 2
		} else if r.slot < 10 {
			wantKind, wantLength = 3, 126+4*dialect
		}
		if marker != 666 || r.kind != wantKind || kindAgain != wantKind || length != wantLength || dead != 0 || !ended ||
			r.slot <= previous || r.slot > 511 || identities[r.identity] {
			return w, fmt.Errorf("a corrupt record after slot %d: marker %d, length %d, %+v", previous, marker, length, r)
		}
		for range (length - 70) / 4 {
			r.rest = append(r.rest, word())
		}
		w.records, identities[r.identity], previous = append(w.records, r), true, r.slot
	}
	if dialect == 2 && word() != 0 || len(message) > 0 || last != previous {
		return w, fmt.Errorf("a corrupt end: %d bytes follow slot %d, and the header's last is %d", len(message), previous, last)
	}
	return w, nil
}

func padded(text string, size int) []byte {
	return append([]byte(text), make([]byte, size-len(text))...)
}

func words(message []byte, values ...int) []byte {
	for _, x := range values {
		message = binary.BigEndian.AppendUint32(message, uint32(x))
	}
	return message
}

// setupMessage gives each ship a hold of 45 and a tank of 15.
func setupMessage(dialect int) []byte {
	message := append(words(nil, 7), padded("Platters", 33)...)
	message = append(message, padded("Deck\x00stale", 14)...)
	if dialect == 2 {
		message = append(message, padded("sleeve art", 64)...)
	}
	for number := range 4 {
		message = append(words(message, 45000, 15000), padded(fmt.Sprint("Stylus ", number), 14)...)
	}
	return message
}

// ordersMessage takes each ship's shield, laser, thrust, turn and jettison, in thousandths.
func ordersMessage(text string, ships [4][5]int) []byte {
	message := padded(text, 512)
	for _, orders := range ships {
		message = words(message, orders[:]...)
	}
	return message
}
