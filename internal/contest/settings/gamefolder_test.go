package settings

import (
	"slices"
	"testing"

	"github.com/bout-arena/bout/internal/config"
)

func TestOnlyTheMapsOfTournamentsAreSecret(t *testing.T) {
	play := func(shipped string, files ...string) Play {
		p := Play{Pool: config.Pool{{Name: shipped}}, mapFiles: map[string]string{}}
		for _, file := range files {
			p.Pool, p.mapFiles[file] = append(p.Pool, config.Map{Name: config.MapName(file)}), file
		}
		return p
	}
	s := Settings{Play: play("open", "ladder/shared.txt", "ladder/twin.txt"), Tournaments: []Tournament{
		{Stages: []Stage{{Play: play("open", "ladder/shared.txt")}}},
		{Stages: []Stage{{Play: play("final", "hidden/last.map", "hidden/twin.txt")}}},
	}}
	if got, want := s.SecretMaps(), []string{"final.txt", "last.map", "twin.txt"}; !slices.Equal(got, want) {
		t.Errorf("the secret maps are %q, want %q", got, want)
	}
}
