package language

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/bot/cache"
	"github.com/bout-arena/bout/internal/bot/fileset"
)

const classFolder = "bout-classes"

// Java compiles with javac alone, and finds the main class among the compiled ones.
var Java = &Language{
	Name: "java", Extensions: []string{".java"}, Compiled: true,
	Programs: []string{"javac", "java"}, Variables: []string{"JAVA_", "JDK_", "_JAVA_"}, Build: buildJava, outside: javaOutside,
}

var jar = &Language{
	Name: "jar", Extensions: []string{".jar"}, Programs: []string{"java"}, interpreter: runJar,
	Build: func(w *Workspace) (_ Program, err error) {
		if w.Main == "" {
			w.Main, err = soleEntry(w.Candidates)
		}
		return Program{Run: slices.Concat(runJar, Arguments(w.Main))}, err
	},
}

// jvm keeps the optimising compiler, which a bot that searches needs, and the default collector: with
// another, Java 17 cannot map its archived heap, and takes 30 ms longer to start.
var jvm = []string{"java", "-XX:-UsePerfData", "-Xshare:auto", "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8"}

var runJar = slices.Concat(jvm, []string{"-jar"})

// shortLived tunes the JVM of a tool for a run of a second.
var shortLived = []string{"-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-Dfile.encoding=UTF-8"}

// javac joins strings inline, since setting up the usual way costs a bot some 30 ms at each start.
var javac = slices.Concat([]string{"javac"}, shortLived, []string{"-encoding", "UTF-8", "-g", "-proc:none", "-XDstringConcat=inline"})

// javaTest matches the names that Maven and Gradle take for tests, and their usual source sets of tests and benchmarks.
var javaTest = pattern(`(^|/)Test[^/]*$|(Tests?|TestCase)\.java$|(^|/)src/(\w+Test|test\w+|it|jmh)/java/`)

func buildJava(w *Workspace) (Program, error) {
	sources := append(w.sources(".java"), w.outsideSources(".java")...)
	// The bot runs on the class path, where a module's declaration would only hide its jars.
	if sources = filter(sources, func(name string) bool { return path.Base(name) != "module-info.java" }); len(sources) == 0 {
		_, err := soleEntry(nil)
		return Program{}, err
	}
	classPath := w.javaClassPath(sources)
	compile := func(sources []string) (string, error) {
		if err := w.removeAll(classFolder); err != nil {
			return "", err
		}
		return w.Exec(Step{Argv: slices.Concat(javac, []string{"-d", classFolder, "-cp", classPath}, Arguments(sources...))})
	}
	optional := func(name string) bool { return w.AmongOthers || javaTest().MatchString(name) }
	alone := false
	err := w.compileLeavingOut(sources, optional, func(kept []string) (string, error) {
		output, err := compile(kept)
		// Before any neighbour is blamed, let javac find by itself what the main file uses.
		if rejected(err) && w.AmongOthers && len(kept) == len(sources) && len(kept) > 1 {
			if _, aloneErr := compile(kept[:1]); !rejected(aloneErr) {
				alone = true
				return "", aloneErr
			}
		}
		return output, err
	})
	if err != nil {
		return Program{}, w.explainJava(err)
	}
	if alone {
		w.note("built from %s and the classes that it names, since another file does not compile with it", w.Main)
	}
	class, err := w.mainClass(sources)
	return Program{Run: slices.Concat(jvm, []string{"-cp", classPath, class})}, err
}

// javaClassPath has the folders in which packages may start, where javac also looks for sources, and the jars.
func (w *Workspace) javaClassPath(sources []string) string {
	places := []string{classFolder, "."}
	if w.Main != "" && path.Dir(w.Main) != "." {
		places = []string{classFolder, path.Dir(w.Main), "."}
	}
	for _, name := range sources {
		if module, _, found := strings.Cut(name, "src/main/java/"); found {
			places = append(places, module+"src/main/resources", module+"src/main/java")
		} else if strings.HasPrefix(name, "src/") {
			places = append(places, "src")
		}
		places = slices.Compact(places)
	}
	for up := range strings.Count(w.Files.Home(), "/") {
		places = append(places, path.Clean(strings.Repeat("../", up+1)))
	}
	places = append(places, filter(w.Files.Names(".jar"), func(name string) bool { return !strings.HasSuffix(name, "-wrapper.jar") })...)
	seen := map[string]bool{}
	return strings.Join(filter(places, func(place string) bool {
		defer func() { seen[place] = true }()
		return !seen[place]
	}), string(os.PathListSeparator))
}

// javaOutside names the sources of the other packages, for a file that lies in its package's folder.
func javaOutside(w *Workspace) (paths []string) {
	if !w.AmongOthers {
		return nil
	}
	text := fileset.Repair(w.Main, w.Files.Text(w.Main))
	declarations, _ := cache.Text(context.Background(), cache.Key("java-package", sha256.Sum256(text)), func() ([]byte, error) {
		// javac refuses a byte-order mark, which the user's file may have.
		dir, err := os.MkdirTemp("", "bout-java-")
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(dir)
		file := filepath.Join(dir, path.Base(w.Main))
		if err := os.WriteFile(file, text, 0o600); err != nil {
			return nil, err
		}
		output, err := w.query(slices.Concat([]string{"javac"}, shortLived, []string{"-encoding", "UTF-8", "-Xprint", "-cp", dir, file})...)
		if rejected(err) {
			err = nil // It prints the package, though it cannot find what the file imports.
		}
		return []byte(output), err
	})
	match := printedPackage().FindStringSubmatch(declarations)
	if match == nil {
		return nil
	}
	root, inPackage := strings.CutSuffix(filepath.Dir(w.Files.Path(w.Main)), filepath.FromSlash("/"+strings.ReplaceAll(match[1], ".", "/")))
	tree := fileset.New(root)
	if tree.AnySize = true; !inPackage || tree.Add(".") != nil {
		return nil
	}
	for _, name := range tree.Names(".java", ".jar") {
		paths = append(paths, tree.Path(name))
	}
	return paths
}

var printedPackage = pattern(`(?m)^package (\S+);`)

// explainJava says that a project's build tool was not run.
func (w *Workspace) explainJava(err error) error {
	for _, project := range []struct{ file, tool, build, jars string }{
		{"pom.xml", "Maven", "mvn -q package", "target"},
		{"build.gradle", "Gradle", "gradle -q jar", "build/libs"},
		{"build.gradle.kts", "Gradle", "gradle -q jar", "build/libs"},
	} {
		if rejected(err) && w.Files.Has(project.file) {
			return fmt.Errorf("%w\n\n%s was not used: %s needs a network, so it runs only if bout.toml names it. Put the jars that the bot needs "+
				"in its folder, which also works on a server, or write in bout.toml:\n\n    build = %q\n    run = \"java -jar %s/YOUR-BOT.jar\"",
				err, project.file, project.tool, project.build, project.jars)
		}
	}
	return err
}

// javaClass is a compiled top-level class.
type javaClass struct {
	name, sourceFile string
	hasMain          bool
}

var (
	javapClass = pattern(`^[a-z -]*\b(?:class|interface) ([^\s<{]+)`)
	// Since Java 25, main need be neither static nor public, and may have no arguments.
	javapMain = pattern(`^\s+(?:[a-z]+ )*void main\((?:java\.lang\.String(?:\[\]|\.\.\.))?\)`)
)

// compiledClasses asks javap about the classes. It leaves out private methods.
func (w *Workspace) compiledClasses() (classes []javaClass, err error) {
	files := filter(w.find(classFolder, ".class"), func(name string) bool { return !strings.Contains(name, "$") })
	// Windows limits a command to 32,767 characters.
	for batch := range slices.Chunk(files, 200) {
		output, err := w.query(slices.Concat([]string{"javap"}, shortLived, []string{"-J-Dstdout.encoding=UTF-8"}, batch)...)
		if err != nil {
			return nil, err
		}
		source := ""
		for line := range strings.Lines(output) {
			if quoted, found := strings.CutPrefix(line, "Compiled from "); found {
				source = strings.Trim(quoted, "\"\r\n")
			} else if match := javapClass().FindStringSubmatch(line); match != nil {
				classes = append(classes, javaClass{name: match[1], sourceFile: source})
			} else if len(classes) > 0 && javapMain().MatchString(line) {
				classes[len(classes)-1].hasMain = true
			}
		}
	}
	return classes, nil
}

// source returns the file that a class came from. A class file has only its base name, and the folders need not follow the package.
func (c javaClass) source(sources []string) string {
	named := filter(sources, func(name string) bool { return path.Base(name) == c.sourceFile })
	inPackage := "/" + path.Join(path.Dir(strings.ReplaceAll(c.name, ".", "/")), c.sourceFile)
	return slices.Concat(filter(named, func(name string) bool { return strings.HasSuffix("/"+name, inPackage) }), named, []string{""})[0]
}

func (w *Workspace) mainClass(sources []string) (string, error) {
	classes, err := w.compiledClasses()
	if err != nil {
		return "", err
	}
	main := w.Main
	if main == "" {
		starts := map[string]bool{}
		for _, class := range filter(classes, func(c javaClass) bool { return c.hasMain }) {
			starts[class.source(sources)] = true
		}
		if main, err = soleEntry(filter(w.Candidates, func(name string) bool { return starts[name] })); err != nil {
			return "", err
		}
	}
	own := filter(classes, func(c javaClass) bool { return c.source(sources) == main })
	starters := filter(own, func(c javaClass) bool { return c.hasMain })
	asFile := func(c javaClass) bool { return strings.HasSuffix("."+c.name, "."+stem(main)) }
	// The class that is named as its file may also inherit the method.
	if found := slices.Concat(filter(starters, asFile), starters, filter(own, asFile)); len(found) > 0 {
		return found[0].name, nil
	}
	return "", fmt.Errorf("no class in %s has a main method", main)
}
