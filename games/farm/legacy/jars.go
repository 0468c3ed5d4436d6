package legacy

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// library is one that the kit's build.gradle brings in, itself or through another.
type library struct {
	// pkg is the start of its classes' names.
	pkg string
	// These are its Maven coordinates.
	group, artifact string
	debian          string
}

var libraries = []library{
	{"com.google.gson", "com.google.code.gson", "gson", "libgoogle-gson-java"},
	{"com.google.common", "com.google.guava", "guava", "libguava-java"},
	{"com.google.errorprone.annotations", "com.google.errorprone", "error_prone_annotations", "liberror-prone-java"},
	{"org.checkerframework", "org.checkerframework", "checker-qual", "libchecker-framework-java"},
	{"javax.annotation", "com.google.code.findbugs", "jsr305", "libjsr305-java"},
	{"org.apache.commons.beanutils", "commons-beanutils", "commons-beanutils", "libcommons-beanutils-java"},
	{"org.apache.commons.cli", "commons-cli", "commons-cli", "libcommons-cli-java"},
	{"org.apache.commons.configuration2", "org.apache.commons", "commons-configuration2", "libcommons-configuration2-java"},
	{"org.apache.commons.io", "commons-io", "commons-io", "libcommons-io-java"},
	{"org.apache.commons.lang3", "org.apache.commons", "commons-lang3", "libcommons-lang3-java"},
	{"org.apache.commons.text", "org.apache.commons", "commons-text", "libcommons-text-java"},
}

// classPath lists the entry's own jars, then this machine's for each library that those lack.
func classPath(dir fs.FS, sources []string, places func(library) []string) ([]string, error) {
	found, err := filesUnder(dir, ".", ".jar")
	if err != nil {
		return nil, err
	}
	var jars []string
	supplied := map[library]bool{}
	for _, jar := range found {
		if path.Base(jar) != "gradle-wrapper.jar" && markLibraries(dir, jar, supplied) {
			jars = append(jars, jar)
		}
	}
	for _, source := range sources {
		for _, match := range importPattern.FindAllSubmatch(readStart(dir, source), -1) {
			lib, known := libraryOf(string(match[1]))
			if !known || supplied[lib] {
				continue
			}
			jar, installed := firstFile(places(lib))
			if !installed {
				return nil, fmt.Errorf("%s imports %s, and no %s.jar was found; put one in the bot's folder (Maven Central has it as %s:%s), "+
					"or on Debian or Ubuntu run: sudo apt install %s", path.Base(source), lib.pkg, lib.artifact, lib.group, lib.artifact, lib.debian)
			}
			jars, supplied[lib] = append(jars, jar), true
		}
	}
	return jars, nil
}

func libraryOf(class string) (library, bool) {
	for _, lib := range libraries {
		// javax.annotation.processing is the JDK's own.
		if strings.HasPrefix(class, lib.pkg+".") && !strings.HasPrefix(class, "javax.annotation.processing.") {
			return lib, true
		}
	}
	return library{}, false
}

// markLibraries marks the libraries that a jar holds, and reports whether it can be read at all: a
// clone may have a Git LFS pointer in its place.
func markLibraries(dir fs.FS, jar string, supplied map[library]bool) bool {
	file, err := dir.Open(jar)
	if err != nil {
		return false
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return false
	}
	content, seekable := file.(io.ReaderAt)
	if !seekable {
		const maxJarRead = 64 << 20
		data, _ := io.ReadAll(io.LimitReader(file, maxJarRead)) // a short read fails as a zip
		content = bytes.NewReader(data)
	}
	archive, err := zip.NewReader(content, info.Size())
	if err != nil {
		return false
	}
	for _, member := range archive.File {
		if lib, known := libraryOf(strings.ReplaceAll(member.Name, "/", ".")); known {
			supplied[lib] = true
		}
	}
	return true
}

// systemJarPatterns covers Linux distributions, then the caches of Gradle and Maven on any system.
func systemJarPatterns(lib library) []string {
	jar, versioned := lib.artifact+".jar", lib.artifact+"-*[0-9e].jar" // as in 2.8.6 and 29.0-jre, but not -sources
	patterns := []string{"/usr/share/java/" + jar, "/usr/share/java/*/" + jar, "/usr/local/share/java/" + jar}
	if home, err := os.UserHomeDir(); err == nil {
		patterns = append(patterns,
			filepath.Join(home, ".gradle/caches/modules-2/files-2.1", lib.group, lib.artifact, "*", "*", versioned),
			filepath.Join(home, ".m2/repository", strings.ReplaceAll(lib.group, ".", "/"), lib.artifact, "*", versioned))
	}
	return patterns
}

func firstFile(patterns []string) (name string, found bool) {
	for _, pattern := range patterns {
		matches, _ := filepath.Glob(pattern) // a home folder with [ in its name matches nothing
		for _, match := range matches {
			if _, err := os.Stat(match); err == nil { // a link may dangle
				return match, true
			}
		}
	}
	return "", false
}
