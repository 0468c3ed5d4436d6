package bot

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/bot/fileset"
	"github.com/bout-arena/bout/internal/bot/language"
	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/text/plain"
)

// These are how runtimes report something missing. They only choose which hints are worth showing.
var (
	missingFile   = []string{"no such file", "filenotfound", "nosuchfile", "enoent", "cannot find the", "could not find", "no rule to make target"}
	missingPython = []string{"no module named", "importerror"}
	missingNode   = []string{"cannot find module", "cannot find package", "err_module_not_found", ": not found"}
)

// omissionHints are shown at any failure.
var omissionHints = []struct {
	reason fileset.Reason
	format string
}{
	{fileset.Neighbour, "it was taken alone, and these neighbours were left out: %s"},
	{fileset.Ignored, `.gitignore kept back %s; name what the bot needs with "include" in its ` + manifestName},
	{fileset.LinksOut, "these links lead out of its folder, and were left out: %s"},
	{fileset.NotIncluded, `"include" was not honoured for %s`},
	{fileset.Outside, "these lie outside its folder, and were left out: %s"},
	{fileset.Unreadable, "these could not be read, and were left out: %s"},
	{fileset.Unlisted, "these were added after the run began, and were left out: %s"},
}

// Hints says what a bot lacked that may be the cause of a failure, given its log.
func (s *Source) Hints(log string) (hints []string) {
	lower := strings.ToLower(log)
	says := func(phrases ...[]string) bool {
		return slices.ContainsFunc(slices.Concat(phrases...), func(phrase string) bool { return strings.Contains(lower, phrase) })
	}
	has := func(name string) bool {
		if s.files == nil {
			return fileio.Exists(filepath.Join(cmp.Or(s.Dir, s.origin), name))
		}
		return s.files.Has(name) || s.files.HasFolder(name) || slices.Contains(s.files.OmittedFor(fileset.Environment), name)
	}
	add := func(format string, args ...any) { hints = append(hints, plain.Line(fmt.Sprintf(format, args...))) }
	switch {
	case says(missingPython) && has("requirements.txt") && s.contained():
		add("requirements.txt is not read, and no virtual environment comes with the bot; put its packages in its folder, as by `pip install --target . -r requirements.txt`")
	case says(missingPython) && has("requirements.txt"):
		add("requirements.txt is not read; install its packages in a .venv in the bot's folder, or in the active environment")
	case says(missingNode) && has("package.json") && !has("node_modules"):
		add("its folder has no node_modules, and no package is installed for it; run `npm install` there")
	}
	if s.files == nil {
		return hints
	}
	for _, h := range omissionHints {
		if names := s.files.OmittedFor(h.reason); len(names) > 0 {
			add(h.format, language.JoinNames(mentionedFirst(names, log)))
		}
	}
	unused := func(name string) bool { return !strings.Contains(log, path.Base(name)) }
	if names := slices.DeleteFunc(s.files.OmittedFor(fileset.Generated), unused); len(names) > 0 {
		add(`%s, as a log, a cache or build output, is no part of a bot; if it is needed, name it with "include" in %s`, language.JoinNames(names), manifestName)
	}
	switch {
	case len(hints) > 0 || !says(missingFile, missingPython, missingNode):
	case s.untrusted && s.files.Has(".gitignore"):
		add(`a push leaves out what .gitignore names, and all outside the bot's folder; name what the bot needs with "include" in its %s`, manifestName)
	case !s.untrusted:
		add("it ran from a copy, which has nothing from outside its folder%s; %s", s.likelyOutside(log), s.remedyForOutside())
	}
	return hints
}

// likelyOutside names what lies beside the bot's folder and has, or holds a file that has, a name that the log quotes.
func (s *Source) likelyOutside(log string) string {
	const maxOpened = 100
	quoted := func(entry os.DirEntry) bool {
		return strings.Contains(log, "../"+entry.Name()) || strings.Contains(log, "'"+stem(entry.Name())+"'")
	}
	var names []string
	entries, _ := os.ReadDir(filepath.Dir(s.listedIn))
	for i, entry := range entries {
		name := "../" + entry.Name()
		if s.unpacked || entry.Name() == filepath.Base(s.listedIn) || s.files.Has(name) || s.files.HasFolder(name) {
			continue
		}
		var inside []os.DirEntry
		if entry.IsDir() && i < maxOpened {
			inside, _ = os.ReadDir(filepath.Join(s.listedIn, name))
		}
		if quoted(entry) || slices.ContainsFunc(inside, quoted) {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		return ""
	}
	return ", such as " + language.JoinNames(names)
}

// mentionedFirst orders names so that a short list has those most likely to matter.
func mentionedFirst(names []string, log string) []string {
	var first, visible, hidden []string
	for _, name := range names {
		switch base := path.Base(name); {
		case strings.HasPrefix(base, "."):
			hidden = append(hidden, name)
		case strings.Contains(log, stem(base)):
			first = append(first, name)
		default:
			visible = append(visible, name)
		}
	}
	return slices.Concat(first, visible, hidden)
}

// explain adds hints to the failure of a build.
func (s *Source) explain(err error) error {
	if hints := s.Hints(err.Error()); len(hints) > 0 {
		return fmt.Errorf("%w\n\nnote: %s", err, strings.Join(hints, "\nnote: "))
	}
	return err
}
