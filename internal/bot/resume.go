package bot

import (
	"context"
	"encoding/hex"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/bout-arena/bout/internal/bot/language"
)

// sumBytes is how much of each file's SHA-256 a Record keeps.
const sumBytes = 16

// packagesKey stands in a Record for all the packages that a bot uses in place.
const packagesKey = "node_modules/"

// Record is what a run keeps of a frozen bot, in order to freeze the same files when it resumes.
type Record struct {
	// Start identifies all but the files: the bot's commands, language and protocol.
	Start string `json:"start"`
	Main  string `json:"main,omitempty"`
	// Args holds the indexes of the command's words that named files, and Alone those of them that were
	// taken without their folder. For a bot that is a named file, the index is 0.
	Args  []int `json:"args,omitempty"`
	Alone []int `json:"alone,omitempty"`
	// Files maps names to sums. A run stores it apart, since bots in one folder share it.
	Files map[string]string `json:"-"`
}

// Record describes a frozen bot. It returns nil for one that has no files.
func (s *Source) Record() *Record {
	if !s.hasFiles() {
		return nil
	}
	r := &Record{Start: s.hash(nil), Main: s.main, Args: s.args, Alone: s.alone, Files: map[string]string{}}
	for _, sum := range s.sums {
		if sum.Name != s.manifest {
			r.Files[sum.Name] = hex.EncodeToString(sum.Content[:sumBytes])
		}
	}
	if s.packages != "" {
		r.Files[packagesKey] = s.packages
	}
	return r
}

// Change is how a bot differs from the one that began a run.
type Change struct {
	// What is worded to follow the bot's name.
	What string
	// Uncertain means that it may play just as before, which only its user can know.
	Uncertain bool
}

// Refreeze is Freeze for a run that began with a bot of this hash. The record is nil if the run is from before
// there were any. Files that have since been added beside a named file are left out. The change is nil if there is none.
func (s *Source) Refreeze(ctx context.Context, hash string, r *Record, leaveOut ...string) (*Source, *Change, error) {
	if r == nil {
		return s.refreezeByHash(ctx, hash, leaveOut)
	}
	pinned := *s
	if s.form != wholeFolder {
		pinned.pinned = r
	}
	frozen, err := pinned.Freeze(ctx, leaveOut...)
	if err != nil {
		return nil, nil, err
	}
	now := frozen.Record()
	switch {
	case now == nil, now.Start != r.Start, now.Main != r.Main && frozen.Hash != hash:
		return frozen, &Change{What: "has changed"}, nil
	case now.Main != r.Main:
		return frozen, nil, nil
	}
	changed := frozen.changedFiles(r.Files, now.Files)
	if len(changed) == 0 {
		return frozen, nil, nil
	}
	certain := slices.Contains(changed, s.main) || slices.Contains(changed, r.Main) || s.form == wholeFolder && frozen.Hash != hash
	return frozen, &Change{What: "has changed (" + language.JoinNames(changed) + ")", Uncertain: !certain}, nil
}

func (s *Source) changedFiles(was, now map[string]string) []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(was)), maps.Keys(now))
	slices.Sort(names)
	output := ownOutput()
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool {
		if was[name] == now[name] {
			return true
		}
		info, err := os.Stat(filepath.Join(s.listedIn, name))
		return err == nil && slices.ContainsFunc(output, func(o fs.FileInfo) bool { return os.SameFile(o, info) })
	})
}

// refreezeByHash resumes a run that has only hashes. Beside a folder or the named files, those covered what
// the bot's source seemed to use, which cannot be worked out again.
func (s *Source) refreezeByHash(ctx context.Context, hash string, leaveOut []string) (*Source, *Change, error) {
	if s.form == namedFile || s.form == commandLine {
		alone := *s
		alone.pinned = &Record{Args: []int{0}}
		for i := range s.Launch.Run {
			alone.pinned.Args = append(alone.pinned.Args, i)
		}
		alone.pinned.Alone = alone.pinned.Args
		if frozen, err := alone.Freeze(ctx, leaveOut...); err == nil && frozen.Hash == hash {
			return frozen, nil, nil
		}
	}
	frozen, err := s.Freeze(ctx, leaveOut...)
	switch {
	case err != nil, frozen.Hash == hash:
		return frozen, nil, err
	case !s.hasFiles():
		return frozen, &Change{What: "has changed"}, nil
	}
	// The hash names the main file, which was chosen from the source and is now left to the build.
	for _, main := range s.candidates {
		earlier := *frozen
		if earlier.main = main; earlier.hash(frozen.hashedSums()) == hash {
			return frozen, nil, nil
		}
	}
	return frozen, &Change{What: "has changed, or the earlier release that began the run chose other files for its hash", Uncertain: true}, nil
}
