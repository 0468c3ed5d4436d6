package bot

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/bot/fileset"
	"github.com/bout-arena/bout/internal/bot/language"
)

// detect works out from a folder's files how its bot starts.
func (s *Source) detect(shown string) error {
	files, err := s.survey()
	if err != nil {
		return err
	}
	s.remedy = "say how the bot starts in a " + manifestName
	entries := language.Entries(files)
	for _, project := range projects {
		if !files.Has(project.file) {
			continue
		}
		if err := project.read(s, files, project.file); err != nil || s.isKnown() {
			return err
		}
	}
	if files.Has("go.mod") && slices.ContainsFunc(entries, isGo) {
		entries = slices.DeleteFunc(entries, func(name string) bool { return !isGo(name) })
	}
	if len(entries) == 0 {
		entries = programs(files)
	}
	if s.main = likeliest(files, entries); s.main == "" {
		return unclear(shown, files, entries)
	}
	if s.language = language.OfFile(s.main); s.language == nil {
		s.Launch.Run = []string{"./" + s.main}
	}
	return nil
}

func isGo(name string) bool { return fileset.Ext(name) == ".go" }

// programs lists the scripts and executables at the top of a folder.
func programs(files *fileset.Set) []string {
	return slices.DeleteFunc(files.Names(), func(name string) bool {
		return strings.Contains(name, "/") || language.OfFile(name) != nil || fileset.Ext(name) == ".so" || !isCode(files.Path(name))
	})
}

func unclear(shown string, files *fileset.Set, entries []string) error {
	names := files.Names()
	slices.SortStableFunc(names, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
	if len(names) == 0 {
		return fmt.Errorf("%s holds no files; `bout new` writes a bot to start from", shown)
	}
	found := "found no main file that bout knows among " + listed(names)
	example := `build = "make"    # if it needs building` + "\n" + `    run = "./bot"     # the command that starts it`
	if len(entries) > 0 {
		found, example = "found "+listed(entries), fmt.Sprintf("run = %q", "./"+entries[0])
		if lang := language.OfFile(entries[0]); lang != nil {
			example = fmt.Sprintf("language = %q\n    main = %q", lang.Name, entries[0])
		}
	}
	return fmt.Errorf("it is not clear how the bot in %s starts: %s.\nSay so in a file %s in that folder, such as:\n\n    %s", shown, found, manifestName, example)
}

// usualMains are the names that people give a main file.
var usualMains = []string{"bot", "mybot", "my_bot", "main", "__main__", "index", "run"}

// likeliest picks a bot's main file, or returns "" if none stands out.
func likeliest(files *fileset.Set, entries []string) string {
	if len(entries) == 0 {
		return ""
	}
	top := depth(slices.MinFunc(entries, func(a, b string) int { return depth(a) - depth(b) }))
	entries = slices.DeleteFunc(slices.Clone(entries), func(name string) bool { return depth(name) > top })
	if usual := slices.DeleteFunc(slices.Clone(entries), func(name string) bool {
		return !slices.Contains(usualMains, strings.ToLower(stem(name)))
	}); len(usual) > 0 {
		entries = usual
	}
	// What another of them imports is not the main file.
	const worthReading = 32
	for _, entry := range slices.Clone(entries) {
		if used := fileset.New(files.Dir); len(entries) > 1 && len(entries) <= worthReading && language.GatherImports(used, entry) == nil {
			entries = slices.DeleteFunc(entries, func(name string) bool { return name != entry && used.Has(name) })
		}
	}
	if len(entries) != 1 {
		return ""
	}
	return entries[0]
}

// depth counts the folders above a file, but not those in which a main file is to be expected.
func depth(name string) int {
	if first, _, _ := strings.Cut(name, "/"); first == "src" && path.Ext(name) == ".java" || path.Dir(name) == "src" || path.Dir(path.Dir(name)) == "cmd" {
		return 0
	}
	return strings.Count(name, "/")
}

// listed shows the first few of some names.
func listed(names []string) string {
	const most = 12
	switch {
	case len(names) == 0:
		return "nothing"
	case len(names) > most:
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
