package bot

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bout-arena/bout/internal/text/plain"
)

// maxName bounds a display name, in characters.
const maxName = 64

func unfitForName(r rune) bool {
	return r == '/' || r == '\\' || r == utf8.RuneError || unicode.IsSpace(r) || plain.IsControl(r)
}

func checkName(name string) error {
	if name == "" || utf8.RuneCountInString(name) > maxName || strings.ContainsFunc(name, unfitForName) {
		return fmt.Errorf("%.80q cannot be a bot's name, which has 1 to %d characters and no space, slash or control character", name, maxName)
	}
	return nil
}

// cleanName makes a display name of any text.
func cleanName(text string) string {
	name := strings.Join(strings.FieldsFunc(text, unfitForName), "-")
	if name == "" {
		return "bot"
	}
	return plain.Shorten(name, maxName-1)
}

// disambiguate gives sources distinct names: that of the folder where files of one name lie in different
// ones, and otherwise a number.
func disambiguate(sources []*Source) {
	groups := map[string][]*Source{}
	for _, s := range sources {
		groups[s.Name] = append(groups[s.Name], s)
	}
	for _, s := range sources {
		for _, twin := range groups[s.Name] {
			if !s.named && s.Dir != "" && twin.Dir != "" && !s.unpacked && folderName(twin.Dir) != folderName(s.Dir) {
				s.Name = folderName(s.Dir)
				break
			}
		}
	}
	taken := map[string]bool{}
	// Names that the user chose have the first claim.
	for _, named := range []bool{true, false} {
		for _, s := range sources {
			if s.named != named {
				continue
			}
			for base, n := s.Name, 2; taken[s.Name]; n++ {
				s.Name = fmt.Sprintf("%s#%d", base, n)
			}
			taken[s.Name] = true
		}
	}
}
