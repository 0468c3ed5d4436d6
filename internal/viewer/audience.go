package viewer

import (
	"fmt"
	"io"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	json "github.com/go-json-experiment/json/v1"
)

// tournamentReplay matches the name that a tournament gives a replay, with its round and its place in its pairing.
var tournamentReplay = regexp.MustCompile(`^r(\d+)-.*-(\d+)(\.[0-9a-f]{16})?\.bout$`)

// slot is a replay's place in a tournament. Its round is 0 if it is of none.
type slot struct {
	dir, pairing string
	round, place int
}

func (e *entry) slot() slot {
	parts := tournamentReplay.FindStringSubmatch(path.Base(e.Path))
	if parts == nil {
		return slot{}
	}
	s := slot{dir: path.Dir(e.Path)}
	s.round, _ = strconv.Atoi(parts[1])
	s.place, _ = strconv.Atoi(parts[2])
	var names []string
	for _, p := range e.Players {
		names = append(names, p.Name)
	}
	slices.Sort(names)
	s.pairing = fmt.Sprint(s.dir, s.round, names)
	return s
}

// seal marks what an audience has watched, and the matches whose very pairing would tell it a result:
// those after a round with an unwatched match, and tie-breaks after an unwatched match of their pairing.
func (f *Folder) seal(found *listing) {
	slots := make([]slot, len(found.Replays))
	firstRound, firstPlace, games := map[string]int{}, map[string]int{}, map[string]int{}
	lower := func(least map[string]int, key string, n int) {
		if old, ok := least[key]; !ok || n < old {
			least[key] = n
		}
	}
	for i, e := range found.Replays {
		_, e.Watched = f.watched.Load(e.identity())
		// Nobody can watch an unreadable replay, so it holds up nothing.
		if slots[i] = e.slot(); slots[i].round > 0 && !e.Watched && e.Error == "" {
			lower(firstRound, slots[i].dir, slots[i].round)
			lower(firstPlace, slots[i].pairing, slots[i].place)
		}
	}
	for i, e := range found.Replays {
		s := slots[i]
		round, pending := firstRound[s.dir]
		if !pending || e.Watched {
			continue
		}
		if _, known := games[s.dir]; !known {
			games[s.dir] = f.gamesPerPairing(s.dir)
		}
		e.Sealed = s.round > round || s.place >= games[s.dir] && s.place > firstPlace[s.pairing]
		// Set only when something is sealed, it would tell that a final has a tie-break.
		if found.Round == 0 || round < found.Round {
			found.Round = round
		}
	}
}

// gamesPerPairing says how many matches each pairing plays whatever their results, in the run that has its replays in dir.
func (f *Folder) gamesPerPairing(dir string) int {
	const maxDescription = 16 << 20
	var run struct {
		Tournament struct{ Games int }
	}
	if file, err := f.open(path.Join(dir, "..", "run.json")); err == nil {
		defer file.Close()
		_ = json.NewDecoder(io.LimitReader(file, maxDescription)).Decode(&run) // If in doubt, only the first is certain.
	}
	return max(run.Tournament.Games, 1)
}

// withhold takes all that the audience may not know out of a listing.
func (found *listing) withhold() {
	found.Reports = []string{}
	found.Replays = slices.DeleteFunc(found.Replays, func(e *entry) bool { return e.Sealed })
	for _, e := range found.Replays {
		if e.Watched {
			continue
		}
		e.Steps, e.Players = 0, slices.Clone(e.Players)
		for seat, p := range e.Players {
			e.Players[seat] = entryPlayer{Name: p.Name}
		}
	}
}

// identity tells a replay from one that later takes its name.
func (e *entry) identity() string { return fmt.Sprint(e.Saved, " ", e.Path) }

// noteWatched records that an audience has seen a replay to its end, or with ?skip=N that it passes over
// the tournaments' rounds up to N.
func (f *Folder) noteWatched(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(r.URL.Path, "/")
	skipped, _ := strconv.Atoi(r.URL.Query().Get("skip"))
	for _, e := range f.list().Replays {
		if round := e.slot().round; e.Path == name || round > 0 && round <= skipped {
			f.watched.Store(e.identity(), true)
		}
	}
	w.WriteHeader(http.StatusNoContent)
}
