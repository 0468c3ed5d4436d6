package legacy

import (
	"encoding/binary"
	"math"

	"github.com/bout-arena/bout/games/vinyl"
	"github.com/bout-arena/bout/games/vinyl/internal/geom"
)

// Kinds of thing, and materials, as the client numbers them.
const (
	kindAsteroid = 1
	kindStation  = 2
	kindShip     = 3

	materialVinyl   = 1
	materialUranium = 2
)

// Values that the client expects and that play does not depend on.
const (
	recordMarker = 666
	noSlot       = math.MaxUint32
	noAngle      = -123.45
	stationMass  = 99999.9
	stationSpin  = 0.9
	asteroidSpin = 1
)

// Places of the fields that are filled in once what follows them is known.
const (
	lengthAt    = 0
	firstSlotAt = wordSize
	lastSlotAt  = 2 * wordSize
)

// worldWriter turns views into world messages, for one bot.
type worldWriter struct {
	rules    vinyl.Rules
	dialect2 bool
	table    slotTable
	out      writer
	// linkAt is the place of the field that is to hold the next record's slot, and bodyAt that of the
	// part of the current record which its length covers.
	linkAt, bodyAt int
}

// thing holds the fields that the records of all kinds have.
type thing struct {
	slot                            int
	kind, owner, identity, sprite   uint32
	orientation, spin, mass, radius float64
}

// encode returns the message for a view, valid until the next call.
func (w *worldWriter) encode(view *vinyl.View) []byte {
	w.out = w.out[:0].zeros(3 * wordSize).fixed(float64(view.Time))
	if w.dialect2 {
		w.out = w.out.word(uint32(view.Time))
	}
	// Each seat's thinking time and last orders may be zero: the ships' own records hold the orders.
	w.out = w.out.zeros(announcementsSize + seats*(wordSize+ordersSize))
	w.linkAt = firstSlotAt

	for seat := range view.Teams {
		team := &view.Teams[seat]
		w.station(seat, &team.Station)
		for i := range team.Ships {
			w.ship(seat, &team.Ships[i], view)
		}
	}
	w.table.update(view.Asteroids)
	for i := firstAsteroidSlot; i < w.table.end; i++ {
		if s := &w.table.slots[i]; s.used {
			w.asteroid(i, s)
		}
	}
	if w.dialect2 {
		w.out = w.out.word(0) // sound effects
	}
	w.patch(lengthAt, len(w.out)-wordSize)
	return w.out
}

func (w *worldWriter) patch(at, value int) { binary.BigEndian.PutUint32(w.out[at:], uint32(value)) }

// begin links a record to the one before, and writes it as far as its name.
func (w *worldWriter) begin(t *thing) writer {
	w.patch(w.linkAt, t.slot)
	w.patch(lastSlotAt, t.slot)
	w.linkAt = len(w.out) + wordSize
	out := w.out.word(recordMarker).word(noSlot).word(0).word(t.kind).word(t.owner)
	w.bodyAt = len(out)
	return out.word(t.kind).word(t.identity).word(t.sprite).
		fixed(t.orientation).fixed(t.spin).fixed(t.mass).fixed(t.radius).
		word(0).fixed(noAngle).fixed(noAngle) // alive, and neither bumped nor shot
}

// finish takes the whole record, and fills in its length.
func (w *worldWriter) finish(out writer) {
	w.out = out
	w.patch(w.linkAt+wordSize, len(out)-w.bodyAt)
}

// motion writes a place, and a velocity in polar form.
func (w writer) motion(x, y, vx, vy float64) writer {
	v := geom.Vec{X: vx, Y: vy}
	return w.fixed(x).fixed(y).fixed(v.Len()).fixed(v.Angle())
}

func (w *worldWriter) station(seat int, s *vinyl.Station) {
	slot := seat * slotsPerSeat
	out := w.begin(&thing{
		slot: slot, kind: kindStation, owner: uint32(seat), identity: uint32(slot + 1),
		spin: stationSpin, mass: stationMass, radius: w.rules.StationRadius,
	})
	w.finish(out.name(s.Name).motion(s.X, s.Y, 0, 0).fixed(s.Vinyl))
}

func (w *worldWriter) ship(seat int, s *vinyl.Ship, view *vinyl.View) {
	slot := seat*slotsPerSeat + 1 + s.Number
	out := w.begin(&thing{
		slot: slot, kind: kindShip, owner: uint32(seat + 256*s.Number), identity: uint32(slot + 1),
		orientation: s.Heading, mass: w.rules.HullMass, radius: w.rules.ShipRadius,
	})
	var docked, berth uint32
	if s.Docked {
		docked, berth = 1, 1
		if s.X == view.Teams[1].Station.X {
			berth = 2
		}
	}
	out = out.name(s.Name).motion(s.X, s.Y, s.VX, s.VY).
		word(uint32(s.Number)).word(docked).fixed(s.DockDistance).word(0) // no beam to draw
	if w.dialect2 {
		out = out.word(berth)
	}
	last := &s.LastOrders
	w.finish(out.fixed(last.Shield).fixed(last.Laser).fixed(last.Thrust).fixed(last.Turn).fixed(signedTons(last.Jettison)).
		fixed(s.Cargo).fixed(s.CargoCapacity).fixed(s.Fuel).fixed(s.FuelCapacity).fixed(s.Shield).fixed(w.rules.MaxShield))
}

func (w *worldWriter) asteroid(index int, s *slot) {
	a := s.asteroid
	material, sprite := uint32(materialVinyl), uint32(2)
	switch {
	case a.Mass >= 40:
		sprite = 0
	case a.Mass >= 10:
		sprite = 1
	}
	if a.Material == vinyl.Uranium {
		material, sprite = materialUranium, sprite+3
	}
	out := w.begin(&thing{
		slot: index, kind: kindAsteroid, owner: material, identity: uint32(a.ID + firstAsteroidSlot + 1),
		sprite: sprite, spin: asteroidSpin, mass: a.Mass, radius: a.Radius,
	})
	w.finish(append(out, s.name[:]...).motion(a.X, a.Y, a.VX, a.VY).word(material))
}
