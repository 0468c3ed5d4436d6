package bot

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	json "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/internal/bot/fileset"
	"github.com/bout-arena/bout/internal/bot/language"
	"github.com/bout-arena/bout/internal/fileio"
)

// patterns is a manifest's "include": a path, or a list of them, which may hold * and ?.
type patterns []string

func (p *patterns) UnmarshalJSON(data []byte) error {
	var list []string
	if one := ""; json.Unmarshal(data, &one) == nil {
		list = []string{one}
	} else if json.Unmarshal(data, &list) != nil {
		return errors.New(`write a list of paths, such as ["../common", "weights.bin"]`)
	}
	for _, pattern := range list {
		if strings.TrimSpace(pattern) == "" {
			return errors.New("a path is empty")
		}
		*p = append(*p, path.Clean(strings.ReplaceAll(pattern, `\`, "/")))
	}
	return nil
}

// addIncluded adds what the manifest names. The manifest of a bot in a sandbox or an archive may be anyone's,
// so it reaches nothing outside the bot's folder.
func (s *Source) addIncluded() error {
	trusted := s.policy == nil && !s.unpacked
	for _, pattern := range s.include {
		if !trusted && !filepath.IsLocal(pattern) {
			s.files.Omit(pattern, fileset.NotIncluded)
			continue
		}
		add := s.files.Add
		if trusted {
			add = s.files.Include
		}
		names, err := expandInclude(s.files, pattern)
		if err == nil && len(names) == 0 && trusted {
			err = fmt.Errorf("there is no such file or folder; paths start from %s", s.files.Dir)
		}
		for _, name := range names {
			if err == nil {
				err = add(name)
			}
		}
		if err != nil {
			return fmt.Errorf(`"include" in %s names %q, but %w`, manifestName, pattern, err)
		}
	}
	if refused := s.files.OmittedFor(fileset.NotIncluded); len(refused) > 0 {
		s.note(`"include" is not honoured in a sandbox or an archive, so it lacks %s; copy what it needs into its folder`, language.JoinNames(refused))
	}
	return nil
}

// expandInclude returns the names, in a set, of what a pattern matches.
func expandInclude(files *fileset.Set, pattern string) (names []string, err error) {
	if filepath.IsAbs(pattern) {
		if pattern, err = files.Name(pattern); err != nil {
			return nil, errors.New("that is on another drive")
		}
	}
	if fileio.Exists(files.Path(pattern)) {
		return []string{pattern}, nil
	}
	// A file system has no "..", so the search starts below any.
	parts := strings.Split(pattern, "/")
	first := slices.IndexFunc(parts, func(part string) bool { return strings.ContainsAny(part, "*?") })
	if first < 0 {
		return nil, nil
	}
	base := path.Join(parts[:first]...)
	matches, err := fs.Glob(os.DirFS(files.Path(base)), path.Join(parts[first:]...))
	for _, match := range matches {
		names = append(names, path.Join(base, match))
	}
	return names, err
}

// remedyForOutside says how the bot can have a file from outside its folder.
func (s *Source) remedyForOutside() string {
	if s.policy != nil || s.unpacked {
		return "copy what it needs into its folder"
	}
	return `name what it needs with "include" in its ` + manifestName
}
