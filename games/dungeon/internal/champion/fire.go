package champion

// fire foretells when each tile starts to burn. The fire keeps to a timetable, so that is exact where the
// chart is.
type fire struct {
	from [tileCount]int32
	// sighted holds the flames that the forecast missed, which come from parts not yet charted.
	sighted []flame
	queue   []flame
}

type flame struct {
	at   tile
	turn int
}

func (f *fire) burns(at tile, turn int) bool { return int(f.from[at]) <= turn }

func (f *fire) forecast(w *world) {
	for at := range f.from {
		f.from[at] = never
	}
	start, pace := w.rules.CorruptionStartAt, w.rules.CorruptionSpreadSpeed
	f.queue = f.queue[:0]
	for _, at := range w.spawners {
		f.light(at, start)
	}
	for _, s := range f.sighted {
		f.light(s.at, s.turn-max(s.turn-start, 0)%pace)
	}
	for i := 0; i < len(f.queue); i++ {
		for _, side := range sides {
			if next := f.queue[i].at + side; w.layout[next] != wall && w.layout[next] != unknown {
				f.light(next, f.queue[i].turn+pace)
			}
		}
	}
}

func (f *fire) light(at tile, turn int) {
	if turn < int(f.from[at]) {
		f.from[at] = int32(turn)
		f.queue = append(f.queue, flame{at, turn})
	}
}
