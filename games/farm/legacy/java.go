package legacy

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bout-arena/bout/game"
)

const (
	javaSources   = "src/main/java"
	javaResources = "src/main/resources"
	kitMainClass  = "mech.mania.competitor.Bot"
	// classFolder is made in the platform's private copy of the entry.
	classFolder = "bout-classes"

	// maxSourceRead is how much of a source or build file is searched.
	maxSourceRead = 1 << 20
)

var (
	importPattern    = regexp.MustCompile(`(?m)^\s*import\s+(?:static\s+)?([\w.]+)`)
	mainClassPattern = regexp.MustCompile(`(?m)^[^/\n]*(?:Main-Class['"]\s*:|mainClass(?:Name)?\s*=)\s*['"](\w[\w.]*)['"]`)
)

// javaLaunch builds an entry with javac alone: Gradle would need the network, and a JDK of its time.
// places gives the patterns under which this machine may keep a library.
func javaLaunch(dir fs.FS, module string, places func(library) []string) (*game.Launch, error) {
	sources, err := filesUnder(dir, path.Join(module, javaSources), ".java")
	if err != nil {
		return nil, err
	}
	if len(sources) == 0 {
		return nil, fmt.Errorf("%s has no .java file", path.Join(module, javaSources))
	}
	jars, err := classPath(dir, sources, places)
	if err != nil {
		return nil, err
	}
	mainClass := kitMainClass
	if match := mainClassPattern.FindSubmatch(readStart(dir, path.Join(module, "build.gradle"))); match != nil {
		mainClass = string(match[1])
	}
	// The entry's own classes and resources come first, so that a fat jar's copies of them do not count.
	all := slices.Concat([]string{classFolder, "./" + path.Join(module, javaResources)}, jars)
	joined := strings.Join(all, string(os.PathListSeparator))
	compile := []string{"javac", "-encoding", "UTF-8", "-nowarn", "-proc:none", "-d", classFolder, "-cp", joined}
	for _, source := range sources {
		compile = append(compile, "./"+source) // so that no name is taken for an option
	}
	return &game.Launch{Build: [][]string{compile}, Run: []string{"java", "-cp", joined, mainClass}}, nil
}

// filesUnder lists files by extension, in order, leaving out hidden ones such as macOS's ._Bot.java.
func filesUnder(dir fs.FS, root, extension string) (names []string, err error) {
	err = fs.WalkDir(dir, root, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case name != root && strings.HasPrefix(entry.Name(), "."):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case !entry.IsDir() && path.Ext(name) == extension:
			names = append(names, name)
		}
		return nil
	})
	return names, err
}

// readStart returns nothing for a file that cannot be read, which javac will report if it matters.
func readStart(dir fs.FS, name string) []byte {
	file, err := dir.Open(name)
	if err != nil {
		return nil
	}
	defer file.Close()
	data, _ := io.ReadAll(io.LimitReader(file, maxSourceRead))
	return data
}
