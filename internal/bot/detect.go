package bot

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/bot/fileset"
	"github.com/bout-arena/bout/internal/bot/language"
	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/text/program"
)

// detect works out from the names of a folder's files how its bot starts.
func (s *Source) detect(shown string) error {
	files, err := s.scanFolder()
	if err != nil {
		return err
	}
	s.remedy = "say how the bot starts in a " + manifestName
	for _, project := range projects {
		if !files.Has(project.file) {
			continue
		}
		if err := project.read(s, files, project.file); err != nil || s.isKnown() {
			return err
		}
	}
	entries := language.Entries(files)
	// A launcher outranks sources that nothing says how to build, and so does an archive's ready-made program.
	if !slices.ContainsFunc(entries, func(name string) bool { return !needsProject(files, name) }) &&
		slices.ContainsFunc(programs(files), func(name string) bool { return s.unpacked || slices.Contains(runScripts, name) }) {
		entries = nil
	}
	lang := chooseLanguage(files, entries)
	if lang == nil && s.unpacked {
		// Contests hold uploads whose compiled code is only a library, and nobody can add a manifest to those.
		lang = scriptLanguage(language.Shortlist(entries))
	}
	if lang != nil {
		s.useLanguage(lang, files, inLanguage(lang, entries))
		if lang.Compiled {
			s.scripts = language.Shortlist(scriptsAmong(entries))
		}
		return nil
	}
	if len(entries) == 0 {
		entries = programs(files)
		if short := language.Shortlist(entries); len(short) == 1 {
			s.main, s.Launch.Run = short[0], []string{"./" + short[0]}
			return nil
		}
	}
	return unclearEntryError(shown, files, entries)
}

func inLanguage(lang *language.Language, names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return language.OfFile(name) != lang })
}

// chooseLanguage returns that of a project file, or else of the likeliest main files. It is nil if they disagree.
func chooseLanguage(files *fileset.Set, entries []string) *language.Language {
	if files.Has("go.mod") && len(inLanguage(language.Go, entries)) > 0 {
		return language.Go
	}
	short := language.Shortlist(entries)
	// A project file may be only for a library of the bot.py or Bot.java beside it.
	otherAtTop := len(short) > 0 && language.IsUsualMain(short[0]) && !strings.Contains(short[0], "/") &&
		len(inLanguage(language.Cpp, short))+len(inLanguage(language.CSharp, short)) == 0
	switch {
	case files.Has("tsconfig.json") && len(inLanguage(language.TypeScript, short)) > 0:
		return language.TypeScript
	case otherAtTop:
	case len(files.Names(".csproj")) > 0:
		return language.CSharp
	case files.Has(cmakeFile) && len(files.Names(cSources...)) > 0:
		return language.Cpp
	}
	// Of bot.ts and the bot.js beside it, with no tsconfig.json to say how one is made from the other, the second plays.
	short = slices.DeleteFunc(short, func(name string) bool {
		return language.OfFile(name) == language.TypeScript && files.Has(strings.TrimSuffix(name, path.Ext(name))+".js")
	})
	if len(short) == 0 {
		return nil
	}
	if lang := language.OfFile(short[0]); len(inLanguage(lang, short)) == len(short) {
		return lang
	}
	return nil
}

const cmakeFile = "CMakeLists.txt"

var cSources = []string{".c", ".cc", ".cpp", ".cxx"}

// needsProject reports whether a source file lacks the project file that its language usually has.
func needsProject(files *fileset.Set, name string) bool {
	switch language.OfFile(name) {
	case language.Rust:
		return !files.Has("Cargo.toml")
	case language.CSharp:
		return len(files.Names(".csproj")) == 0
	case language.TypeScript:
		return !files.Has("tsconfig.json") && !files.Has("package.json")
	}
	return false
}

func scriptsAmong(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return language.OfFile(name).Compiled })
}

// scriptLanguage returns the one language among these files that is not compiled, or nil.
func scriptLanguage(names []string) *language.Language {
	if scripts := scriptsAmong(names); len(scripts) > 0 && len(inLanguage(language.OfFile(scripts[0]), scripts)) == len(scripts) {
		return language.OfFile(scripts[0])
	}
	return nil
}

// useLanguage leaves the choice among the candidates to the build.
func (s *Source) useLanguage(lang *language.Language, files *fileset.Set, candidates []string) {
	s.language, s.candidates, s.main = lang, append([]string{}, candidates...), ""
	if short := language.Shortlist(candidates); len(short) > 0 {
		s.main = short[0]
	}
	if lang == language.Cpp && files.Has(cmakeFile) {
		s.project = language.CMake
	}
}

// chooseMain sets the language and the main file from a manifest, which gives at least one of them.
func (s *Source) chooseMain(name, main string) (err error) {
	main = strings.ReplaceAll(main, `\`, "/")
	s.language, s.main = language.OfFile(main), path.Clean(main)
	if isJar := fileset.Ext(main) == ".jar" && strings.EqualFold(name, "java"); name != "" && !isJar {
		if s.language, err = language.Named(name); err != nil {
			return err
		}
	}
	switch {
	case s.language == nil:
		return fmt.Errorf(`the language of %q is not clear; add "language", or use "run"`, main)
	case !filepath.IsLocal(s.main):
		return fmt.Errorf(`"main" is %q, but must be a file in the bot's folder`, main)
	case fileio.IsFile(filepath.Join(s.Dir, s.main)), main != "" && len(s.Launch.Build) > 0 && !s.language.Compiled:
		return nil
	}
	files, err := s.scanFolder()
	if err != nil {
		return err
	}
	entries := s.language.Entries(files)
	if !fileio.Exists(filepath.Join(s.Dir, s.main)) {
		return fmt.Errorf(`"main" is %q, but there is no such file beside it%s`, main, didYouMean(main, entries))
	}
	// It is a folder, such as a Go or Python package.
	if folder := s.main; folder != "." {
		entries = slices.DeleteFunc(entries, func(name string) bool { return !strings.HasPrefix(name, folder+"/") })
	}
	if s.useLanguage(s.language, files, entries); len(entries) == 0 && s.project == nil {
		return fmt.Errorf(`no %s file starts the bot; add a line such as main = "bot%s"`, s.language.Name, s.language.Extensions[0])
	}
	return nil
}

// programs lists the scripts and executables at the top of a folder.
func programs(files *fileset.Set) []string {
	return slices.DeleteFunc(files.Names(), func(name string) bool {
		return strings.Contains(name, "/") || language.OfFile(name) != nil || fileset.Ext(name) == ".so" || !isCode(files.Path(name))
	})
}

func unclearEntryError(shown string, files *fileset.Set, entries []string) error {
	names := files.Names()
	slices.SortStableFunc(names, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
	if len(names) == 0 {
		return fmt.Errorf("%s holds no files; `%s` writes a bot to start from", shown, program.Command("new"))
	}
	found := "found no main file that bout knows among " + language.JoinNames(names)
	example := `build = "make"    # if it needs building` + "\n" + `    run = "./bot"     # the command that starts it`
	if len(entries) > 0 {
		found, example = "found "+language.JoinNames(entries), fmt.Sprintf("run = %q", "./"+entries[0])
		if lang := language.OfFile(entries[0]); lang != nil {
			example = fmt.Sprintf("language = %q\n    main = %q", lang.Name, entries[0])
		}
	}
	return fmt.Errorf("it is not clear how the bot in %s starts: %s.\nSay so in a file %s in that folder, such as:\n\n    %s", shown, found, manifestName, example)
}
