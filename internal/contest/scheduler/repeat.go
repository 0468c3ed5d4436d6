package scheduler

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/text/plain"
	"github.com/bout-arena/bout/internal/text/program"
)

// failuresFolder, in the data folder, has the rules of the matches that failed. They may hold a whole map,
// and the settings may change before anyone looks.
const failuresFolder = "failures"

// howToRepeat spells the commands with which the organiser plays a failed match on this machine.
func (s *Service) howToRepeat(tx *store.Tx, m *store.Match, job *runner.Job) string {
	rules := s.c.Dir.Path(fmt.Sprintf("%s/rules-%.8x.json", failuresFolder, sha256.Sum256(job.Rules)))
	if err := writeOnce(rules, job.Rules); err != nil {
		return fmt.Sprintf("its seed was %d; its rules could not be saved: %v", job.Seed, fileio.Cause(err))
	}
	game, otherwise := job.Game, ""
	if len(s.c.DB.State().GameFolders) > 0 {
		game = "./" + game
		otherwise = "\nif that plays, the contest's copy of the game lacks a file: name it under include in game.toml"
	}
	var commands, seats []string
	for seat, b := range tx.SeatedBots(m.Seats...) {
		if b.House != "" {
			seats = append(seats, settings.HousePrefix+b.House)
			continue
		}
		file := plain.ShellWord(fmt.Sprintf("%s-v%d%s", b.Name, b.Number, tx.Version(m.Seats[seat]).Format))
		commands = append(commands, fmt.Sprintf("%s %s %d -o %s --data %s", program.Command("admin source"), plain.ShellWord(b.Name), b.Number, file, plain.ShellWord(s.c.Dir.Root)))
		seats = append(seats, file)
	}
	play := fmt.Sprintf("%s %s %s --sandbox --preset %s --rules %s --seed %d", program.Command("play"), game, strings.Join(seats, " "), job.Preset, plain.ShellWord(rules), job.Seed)
	return "to repeat it: " + strings.Join(append(commands, play), " && ") + otherwise
}

func writeOnce(path string, content []byte) error {
	if fileio.Exists(path) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return fileio.WritePrivate(path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}
