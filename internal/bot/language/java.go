package language

import (
	"archive/zip"
	"bytes"
	"cmp"
	"io"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/bot/fileset"
)

const classFolder = "bout-classes"

var java = &Language{Name: "java", Extensions: []string{".java"}, Compiled: true, Launch: javaLaunch, starts: javaStarts}

var jar = &Language{
	Name: "jar", Extensions: []string{".jar"},
	Launch: func(_ *fileset.Set, main string) game.Launch {
		return game.Launch{Run: slices.Concat(jvm, []string{"-jar"}, Arguments(main))}
	},
}

// jvm keeps the optimising compiler, which a bot that searches needs, and the default collector: with
// another, Java 17 cannot map its archived heap, and takes 30 ms longer to start.
var jvm = []string{"java", "-XX:-UsePerfData", "-Xshare:auto", "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8"}

// javac joins strings inline, since setting up the usual way costs a bot some 30 ms at each start.
var javac = []string{"javac", "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-Dfile.encoding=UTF-8", "-encoding", "UTF-8", "-g", "-proc:none", "-XDstringConcat=inline"}

var (
	javaMain    = pattern(`\bvoid\s+main\s*\(`)
	javaPackage = pattern(`\bpackage\s+([\pL\pN_.]+)\s*;`)
	javaImport  = pattern(`\bimport\s+(?:static\s+)?([\pL\pN_.]+)`)
	javaType    = pattern(`\b(?:class|interface|enum|record)\s+([\pL_][\pL\pN_]*)`)
)

func javaStarts(text []byte) bool {
	return bytes.Contains(text, []byte("main")) && javaMain().Match(text)
}

func javaLaunch(files *fileset.Set, main string) game.Launch {
	places := []string{classFolder, "."}
	if source, _, found := strings.Cut(main, "src/main/java/"); found {
		places = append(places, source+"src/main/resources")
	}
	jars := slices.DeleteFunc(files.Names(".jar"), func(name string) bool { return strings.HasSuffix(name, "-wrapper.jar") })
	classPath := strings.Join(append(places, jars...), string(os.PathListSeparator))
	// Tests need a framework that only Maven or Gradle would fetch.
	sources := slices.DeleteFunc(files.Names(".java"), func(name string) bool { return name != main && strings.Contains("/"+name, "/src/test/") })
	return game.Launch{
		Build: [][]string{slices.Concat(javac, []string{"-d", classFolder, "-cp", classPath}, Arguments(sources...))},
		Run:   slices.Concat(jvm, []string{"-cp", classPath, mainClass(main, files.Text(main))}),
	}
}

// mainClass names the top-level class that holds the method main, or else the one named as its file.
func mainClass(name string, text []byte) string {
	code, class := bareCode(text), ""
	if at := javaMain().FindIndex(code); at != nil {
		if before := topLevelTypes(code[:at[0]]); len(before) > 0 {
			class = before[len(before)-1]
		}
	}
	class = cmp.Or(class, stem(name))
	if match := javaPackage().FindSubmatch(code); match != nil {
		return string(match[1]) + "." + class
	}
	return class
}

func topLevelTypes(code []byte) (names []string) {
	depth, last := 0, 0
	for _, at := range javaType().FindAllSubmatchIndex(code, -1) {
		between := code[last:at[0]]
		depth, last = depth+bytes.Count(between, []byte("{"))-bytes.Count(between, []byte("}")), at[0]
		if depth == 0 {
			names = append(names, string(code[at[2]:at[3]]))
		}
	}
	return names
}

func javaUses(g *gatherer, name string, text []byte) (names []string) {
	code, dir := bareCode(text), path.Dir(name)
	root := dir
	if match := javaPackage().FindSubmatch(code); match != nil {
		folders := strings.Split(string(match[1]), ".")
		if strings.HasSuffix(strings.ReplaceAll(g.files.Path(dir), `\`, "/"), "/"+path.Join(folders...)) {
			root = path.Join(dir, strings.Repeat("../", len(folders)))
		}
	}
	neighbours := g.list(dir, ".java")
	for _, match := range javaImport().FindAllSubmatch(code, -1) {
		imported := path.Join(root, strings.ReplaceAll(string(match[1]), ".", "/"))
		// The last part may be a member of a class, or a class within one.
		names = append(names, g.existing(imported+".java", path.Dir(imported)+".java")...)
		neighbours = append(neighbours, g.list(imported, ".java")...)
		if !bytes.HasPrefix(match[1], []byte("java.")) {
			names = append(names, g.jarsWith(strings.ReplaceAll(string(match[1]), ".", "/"), root)...)
		}
	}
	// A class is most likely to be in the file of its name.
	slices.SortStableFunc(neighbours, func(a, b string) int {
		return min(1, bytes.Count(code, []byte(stem(b)))) - min(1, bytes.Count(code, []byte(stem(a))))
	})
	return append(names, g.providers(name, code, neighbours, func(text []byte) declarations {
		return declarations{names: topLevelTypes(bareCode(text))}
	})...)
}

// jarsWith lists all the jars of the usual library folders, and those beside the sources that hold a class or package.
func (g *gatherer) jarsWith(prefix, root string) []string {
	beside := slices.DeleteFunc(g.list(root, ".jar"), func(name string) bool {
		archive, err := zip.OpenReader(g.files.Path(name))
		if err != nil {
			return true
		}
		defer archive.Close()
		return !slices.ContainsFunc(archive.File, func(f *zip.File) bool { return strings.HasPrefix(f.Name, prefix) })
	})
	return slices.Concat(beside, g.list(path.Join(root, "lib"), ".jar"), g.list(path.Join(root, "libs"), ".jar"))
}

// jarUses follows the Class-Path of a jar's manifest.
func jarUses(g *gatherer, name string, _ []byte) (names []string) {
	archive, err := zip.OpenReader(g.files.Path(name))
	if err != nil {
		return nil
	}
	defer archive.Close()
	file, err := archive.Open("META-INF/MANIFEST.MF")
	if err != nil {
		return nil
	}
	defer file.Close()
	text, _ := io.ReadAll(io.LimitReader(file, 1<<20))
	for line := range strings.Lines(strings.NewReplacer("\r\n ", "", "\n ", "").Replace(string(text))) {
		if entries, found := strings.CutPrefix(line, "Class-Path:"); found {
			for entry := range strings.FieldsSeq(entries) {
				names = append(names, g.existing(path.Join(path.Dir(name), entry))...)
			}
		}
	}
	return names
}
